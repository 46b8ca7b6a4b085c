import type { Direction } from "../../case/case.ts";
import { isObject, tryParseJson } from "../../engine/json/value.ts";
import { slotOfCode } from "../../sandbox/recognize.ts";
import { readCatalogText } from "../compute/reading.ts";
import { currentResults } from "../compute/results.ts";
import { foreground } from "../compute/workers.ts";
import { classifyText } from "../explain/classify-text.ts";
import { isCatalogWide } from "../layout/scope.ts";
import { typeCall } from "../state/calls.ts";
import { currentSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { openError, openPasted } from "../state/open-case.ts";

/** Handles text pasted outside any field: a call or result for the selected tool, or else something to open. */
export async function handlePastedText(text: string): Promise<unknown> {
  const { tool } = currentResults();
  const direction = tool && directionOf(text);
  if (!tool || !direction || (await readCatalogText(text)).ok) return openText(text);
  if (isCatalogWide(currentSelection().view)) navigate({ view: "schema" });
  return typeCall(tool.name, text, true, direction);
}

/** Opens text as an error, or else as a link or a catalog. False when it could not be opened. */
export async function openText(text: string): Promise<boolean> {
  return (await isError(text)) ? openError(text.trim()) : openPasted(text);
}

async function isError(text: string): Promise<boolean> {
  if (slotOfCode(text)) return false;
  const kind = classifyText(text);
  if (kind !== "prose") return kind === "error";
  const parsed = foreground.request("parseError", { message: text, names: [] });
  return parsed.then(
    // A log that holds a catalog may name a path too.
    ({ matches, hints }) => matches.length > 0 || (hints !== undefined && !text.includes("{")),
    () => false,
  );
}

function directionOf(text: string): Direction | undefined {
  const value = tryParseJson(text);
  if (!isObject(value)) return undefined;
  const { properties } = currentResults().inspection.value?.source ?? {};
  const keys = Object.keys(value);
  const known = keys.filter((key) => isObject(properties) && Object.hasOwn(properties, key));
  if (keys.length > 0 && known.length === keys.length) return "input";
  // A result with `isError` was more likely pasted to be explained than to be checked.
  const isErrorToExplain = value.isError === true && currentSelection().direction === "input";
  const isBlocks = Array.isArray(value.content) && !known.includes("content");
  if ((isBlocks || "structuredContent" in value) && !isErrorToExplain) return "output";
  return known.length > 0 && classifyText(text) !== "error" ? "input" : undefined;
}
