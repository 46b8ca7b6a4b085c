import { isStoredCase, PAYLOAD_NOUNS } from "../../case/case.ts";
import { isPythonServer, slotOfCode } from "../../sandbox/recognize.ts";
import { foreground, readCatalogText } from "../compute/workers.ts";
import { type Choice, showDialog } from "../layout/dialogs.ts";
import { isCatalogWide } from "../layout/scope.ts";
import { compareWith } from "../review/baseline.ts";
import { typeCall } from "../state/calls.ts";
import { currentSelection, setSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { LINK, openCode, openError, openPasted } from "../state/open-case.ts";
import { findPayload, type PastedPayload } from "./pasted-payload.ts";

const CATALOG_KEY =
  /\b(?:tools|input_?schema|parameters|properties|schema|function_?declarations)\\?["']?\s*:/i;
const ERROR_WORD = /error|exception|invalid|failed|rejected|refused|unsupported|incompatible|bad request/i;
/** Only the start is searched: a catalog may have megabytes, and the kind of a text shows early. */
const MAX_SEARCHED_LENGTH = 20_000;
const MAX_OFFERED_TOOLS = 12;

interface Pasted {
  /** `other` is a link, a case file or code. */
  kind: "catalog" | "payload" | "error" | "other" | "unclear";
  payload?: PastedPayload;
  /** Why it cannot be read as a catalog. */
  problem?: string;
}

export async function classifyText(text: string): Promise<Pasted> {
  if (LINK.test(text) || isStoredCase(text)) return { kind: "other" };
  const read = await readCatalogText(text);
  // The values in a log may be anything: code, errors or schemas.
  if (read.ok && read.value.exchanges && read.value.format !== "JSON Schema") return { kind: "catalog" };
  if (isPythonServer(text) || slotOfCode(text)) return { kind: "other" };
  const start = text.slice(0, MAX_SEARCHED_LENGTH);
  const firstAt = (pattern: RegExp): number => pattern.exec(start)?.index ?? Infinity;
  // A catalog may have an argument `error`, and an error may quote a schema. What comes first says which it is.
  const saysError = firstAt(ERROR_WORD) < Math.min(firstAt(CATALOG_KEY), firstAt(/\bname["']?:/));
  const hasTools = read.ok && read.value.tools.length > 0 && CATALOG_KEY.test(start);
  // A call's arguments can look like a bare schema.
  const isList = hasTools && read.value.format !== "JSON Schema";
  const payload = isList ? undefined : await findPayload(text).catch(() => undefined);
  // A result with `isError` was more likely pasted to be explained than to be checked.
  const isFailure = /"isError":\s*true/.test(text) && currentSelection().direction === "input";
  if (hasTools && !saysError && !payload) return { kind: "catalog" };
  if (!hasTools && payload && !isFailure) return { kind: "payload", payload };
  const parsed = await foreground.run("parseError", { message: start, names: [] }).catch(() => null);
  if (parsed?.matches.length || (!hasTools && (saysError || isFailure))) return { kind: "error" };
  return { kind: "unclear", payload, problem: read.ok ? undefined : read.problem.message };
}

/** Takes pasted text to where it belongs. If that is not plain, asks the user and changes nothing. */
export async function openText(text: string, isForReview = false): Promise<unknown> {
  const { kind, payload, problem = "This is not plainly a catalog." } = await classifyText(text);
  const open = {
    catalog: () => (isForReview ? compareWith(text, "Second catalog") : openPasted(text)),
    payload: () => payload && takePayload(payload),
    error: () => openError(text.trim()),
    other: () => openPasted(text),
  };
  if (kind !== "unclear") return open[kind]();
  const choices: Choice[] = [
    payload ? ["A call", open.payload] : ["An error", open.error],
    ["Server code", () => openCode(text)],
    ["A catalog", open.catalog],
  ];
  const reason = `${problem.replace("Line 1, column 1: ", "")} Nothing changes until you choose.`;
  return showDialog({ kind: "text", title: "What did you paste?", reason, text, choices });
}

function takePayload({ direction, text, tools, doubt }: PastedPayload): void {
  const show = (tool: string): void => {
    const { view, tool: selected } = currentSelection();
    const change = tool === selected ? {} : { tool, occurrence: 0 };
    if (isCatalogWide(view)) navigate({ ...change, view: "schema" });
    else setSelection(change);
    typeCall(tool, text, true, direction);
  };
  const title = `Which tool does this ${PAYLOAD_NOUNS[direction]} belong to?`;
  const choices = tools.slice(0, MAX_OFFERED_TOOLS).map((tool): Choice => [tool, () => show(tool)]);
  const others =
    tools.length > choices.length ? " For a tool that is not below, open it and paste again." : "";
  if (doubt) showDialog({ kind: "text", title, reason: doubt + others, text, choices });
  else show(tools[0] ?? "");
}
