import {
  type Direction,
  isSampleOf,
  PAYLOAD_NOUNS,
  TYPED_MEMBER,
  typedFor,
  type Work,
  withPayload,
} from "../../case/case.ts";
import { currentSelection, currentWork, editWork } from "./case-store.ts";
import { replaceWork } from "./saving.ts";

/** Sets the typed call or result. Offers Undo if the old one was hidden, or `text` was pasted outside the editor. */
export function typeCall(
  tool: string,
  text: string,
  isPasted = false,
  direction: Direction = currentSelection().direction,
): void {
  const work = currentWork();
  const typed = typedFor(work, direction, tool);
  const change = { [TYPED_MEMBER[direction]]: withPayload(work[TYPED_MEMBER[direction]], tool, text) };
  const isUnnoticed = isPasted || ![null, typed].includes(currentSelection().shownCall);
  const isSaved = work.samples.some(
    (sample) => isSampleOf(sample, tool, direction) && sample.payload === typed,
  );
  const isLost = typed !== undefined && isUnnoticed && !isSaved;
  replaceWork(change, isLost && `This ${PAYLOAD_NOUNS[direction]} replaced yours.`, {
    direction,
    shownCall: null,
  });
}

function samplesExcept(tool: string, name: string): Work["samples"] {
  const { direction } = currentSelection();
  return currentWork().samples.filter(
    (sample) => !isSampleOf(sample, tool, direction) || sample.name !== name,
  );
}

export function saveSample(tool: string, name: string, payload: string): void {
  const { direction } = currentSelection();
  const others = samplesExcept(tool, name);
  const samples = [...others, { tool, ...(direction === "output" && { direction }), name, payload }];
  const isReplaced = others.length < currentWork().samples.length;
  replaceWork({ samples }, isReplaced && `The sample \`${name}\` was replaced.`);
}

export function deleteSample(tool: string, name: string): void {
  replaceWork({ samples: samplesExcept(tool, name) }, `The sample \`${name}\` was deleted.`);
}

/** A tool counts as renamed if its name is gone, and a new name has its place in the list. */
export function followRenames(before: { name: string }[], after: { name: string }[]): void {
  const names = new Set(after.map(({ name }) => name));
  for (const [index, { name: from }] of before.entries()) {
    const to = after[index]?.name;
    if (to && !names.has(from) && !before.some(({ name }) => name === to)) renameTool(from, to);
  }
}

/** Moves the calls, results, samples and selection of a tool to its new name. */
function renameTool(from: string, to: string): void {
  const { payloads, results, samples, typedSchemas } = currentWork();
  const { tool, shownCall, focus } = currentSelection();
  const renamed = <T extends { tool: string }>(items: T[]): T[] =>
    items.map((item) => (item.tool === from ? { ...item, tool: to } : item));
  // An older call under the new name is sorted last, so that it is kept but not shown.
  const renameTyped = (typed: Work["payloads"]): Work["payloads"] =>
    renamed(typed.toSorted((a, b) => Number(a.tool === to) - Number(b.tool === to)));
  editWork(
    {
      payloads: renameTyped(payloads),
      results: renameTyped(results),
      samples: renamed(samples),
      typedSchemas: renamed(typedSchemas),
    },
    tool === from ? { tool: to, shownCall, focus } : {},
  );
}
