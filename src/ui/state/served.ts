import type { VersionedCase } from "../../case/case.ts";
import { hashText } from "../../engine/text.ts";
import { caseOfStored } from "../compute/cases.ts";
import { currentCase, openCase } from "./case-store.ts";
import { notify } from "./notices.ts";
import { readStored, writeStored } from "./storage.ts";

/** The command line marks the page that it serves with a catalog. */
export const IS_SERVED = document.querySelector('meta[name="wiretype-session"]') !== null;

const SEEN_KEY = "wiretype.served";
/** A hash of the file as this tab last saw it. */
let seen = readStored("sessionStorage", SEEN_KEY);

export async function fetchServedCase(): Promise<VersionedCase> {
  const response = await fetch("./session.json");
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  const served = await caseOfStored(text);
  seen = hashText(served.state.catalog);
  writeStored("sessionStorage", SEEN_KEY, seen);
  return served;
}

/** Takes in the file's changes, those made while the page was away included. */
export function followServedFile(): void {
  const events = new EventSource("./session-events");
  for (const event of ["open", "message"]) events.addEventListener(event, () => void refresh());
}

async function refresh(): Promise<void> {
  const before = seen;
  const served = await fetchServedCase().catch(() => null);
  if (!served || before === null || before === seen) return;
  const { state, opened, isDraft, codeScope } = currentCase();
  const { catalog, catalogName } = served.state;
  // A link or another catalog that is open now is left alone.
  if (hashText(opened.catalog) !== before && !(isDraft && state.catalogName === catalogName)) return;
  // Opening anew leaves any edits made in the page in their own draft.
  openCase({ ...state, catalog, catalogName }, { codeScope });
  const kept = hashText(state.catalog) === before ? "" : " Your edits are kept as a draft, under Open.";
  notify({ topic: "draft", tone: "done", message: `The file changed and was reloaded.${kept}` });
}
