import type { VersionedCase } from "../../case/case.ts";
import { hashText } from "../../engine/text.ts";
import { fetchStatus } from "../../runtime/inside-client.ts";
import { readStored, writeStored } from "../state/browser.ts";
import { followRenames } from "../state/calls.ts";
import { caseOf, caseStore, createOpenCase, type OpenCase } from "../state/case-store.ts";
import { reopenCase, showCase } from "../state/history.ts";
import { dismiss, notify } from "../state/notices.ts";
import { fromStoredCase } from "../state/open-case.ts";
import { notifyReplaced } from "../state/saving.ts";
import { currentResults, resultStore } from "./results.ts";
import { caseOfStored, readCatalogText } from "./workers.ts";

const IS_INSIDE = document.querySelector('meta[name="wiretype-inside"]') !== null;

const UNSEEN = "The inside of this server cannot be seen, so it is checked from outside.";

const LAST_HASH_KEY = "wiretype.served";
/** A hash of the file as this tab last saw it. */
let lastHash = readStored("sessionStorage", LAST_HASH_KEY);

async function fetchServedCase(): Promise<VersionedCase> {
  const response = await fetch("./session.json");
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  const served = await caseOfStored(text);
  if (IS_INSIDE) await observeServed(served.state.catalog);
  lastHash = hashText(served.state.catalog);
  writeStored("sessionStorage", LAST_HASH_KEY, lastHash);
  return served;
}

export async function loadServedCase(): Promise<OpenCase> {
  const { state, versions } = await fetchServedCase();
  const isWhole = state.tool === null && state.view === "schema";
  return fromStoredCase({ state: isWhole ? { ...state, view: "summary" } : state, versions });
}

/** Reloads the catalog when its file changes, also if it changed while the page was closed. */
export function watchServedFile(): void {
  const events = new EventSource("./session-events");
  // One at a time, because a server may be edited again while it restarts.
  for (const event of ["open", "message"])
    events.addEventListener(event, () => void navigator.locks.request("served", refresh));
}

async function refresh(): Promise<void> {
  const before = lastHash;
  const served = await fetchServedCase().catch(() => null);
  if (!served || before === null || before === lastHash) return;
  const read = await readCatalogText(served.state.catalog);
  const previous = caseStore.getState();
  const { work, selection, opened, editedAt, sourceId, codeScope } = previous;
  const { catalog, catalogName } = served.state;
  // A link or another catalog that is open now is left alone.
  const isDraft = editedAt !== null || sourceId !== null;
  if (hashText(opened.catalog) !== before && !(isDraft && work.catalogName === catalogName)) return;
  const tools = currentResults().reading.summary?.tools ?? [];
  // Opening it as a new case keeps any edits made in the page in their own draft.
  showCase(createOpenCase({ ...caseOf(), catalog, catalogName }, { codeScope, selection }), "present");
  if (read.ok) followRenames(tools, read.value.tools);
  const what = "The file changed and was reloaded.";
  if (hashText(work.catalog) === before) notify({ topic: "draft", tone: "done", message: what });
  else await notifyReplaced(previous, what, () => reopenCase(previous));
}

/** Loads what `--inside` observed of the running server that published `catalog`. */
async function observeServed(catalog: string): Promise<void> {
  const [{ id, tools, caveats, failure }, read] = await Promise.all([
    fetchStatus(),
    readCatalogText(catalog),
  ]);
  const [message, ...output] = failure?.split("\n") ?? [];
  if (message) notify({ topic: "server", tone: "error", message, output: output.join("\n") });
  else if (!tools) notify({ topic: "server", tone: "warning", message: UNSEEN });
  else dismiss("server");
  const key = hashText(id + catalog);
  if (!read.ok || key === currentResults().served?.key) return;
  const toolKeys = new Set(read.value.tools.map((tool) => tool.key));
  resultStore.setState({ served: tools && { key, tools, toolKeys, caveats, failure } });
}
