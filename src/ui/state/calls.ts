import {
  type Direction,
  isSampleOf,
  PAYLOAD_NOUNS,
  TYPED_IN,
  typedFor,
  type Work,
  withPayload,
} from "../../case/case.ts";
import { currentPlace, currentWork, edit } from "./case-store.ts";
import { replaceWork } from "./saving.ts";

/** Takes `text` as the user's call or result. Where theirs was out of sight, or `text` comes from elsewhere, theirs can be had back. */
export function typeCall(
  tool: string,
  text: string,
  isFromElsewhere = false,
  direction: Direction = currentPlace().direction,
): void {
  const work = currentWork();
  const typed = typedFor(work, direction, tool);
  const change = { [TYPED_IN[direction]]: withPayload(work[TYPED_IN[direction]], tool, text) };
  const place = { direction, shownCall: null };
  const isUnseen = isFromElsewhere || ![null, typed].includes(currentPlace().shownCall);
  const isSaved = work.samples.some(
    (sample) => isSampleOf(sample, tool, direction) && sample.payload === typed,
  );
  if (typed !== undefined && isUnseen && !isSaved)
    replaceWork(change, `This ${PAYLOAD_NOUNS[direction]} took the place of yours.`, place);
  else edit(change, { place });
}

function samplesBut(tool: string, name: string): Work["samples"] {
  const { direction } = currentPlace();
  return currentWork().samples.filter(
    (sample) => !isSampleOf(sample, tool, direction) || sample.name !== name,
  );
}

export function saveSample(tool: string, name: string, payload: string): void {
  const { direction } = currentPlace();
  const others = samplesBut(tool, name);
  const change = {
    samples: [...others, { tool, ...(direction === "output" && { direction }), name, payload }],
  };
  if (others.length < currentWork().samples.length)
    replaceWork(change, `The sample \`${name}\` was replaced.`);
  else edit(change);
}

export function deleteSample(tool: string, name: string): void {
  replaceWork({ samples: samplesBut(tool, name) }, `The sample \`${name}\` was deleted.`);
}

/** Calls, results, samples and the selection follow their tool to its new name. */
export function followRename(from: string, to: string): void {
  const { payloads, results, samples } = currentWork();
  const { tool, shownCall, focus } = currentPlace();
  const renamed = <T extends { tool: string }>(items: T[]): T[] =>
    items.map((item) => (item.tool === from ? { ...item, tool: to } : item));
  // A call that an earlier tool of that name left behind comes last, so that it is neither shown nor lost.
  const moving = (typed: Work["payloads"]): Work["payloads"] =>
    renamed(typed.toSorted((a, b) => Number(a.tool === to) - Number(b.tool === to)));
  edit(
    { payloads: moving(payloads), results: moving(results), samples: renamed(samples) },
    { place: tool === from ? { tool: to, shownCall, focus } : {} },
  );
}
