import { withPayload } from "../../case/case.ts";
import { currentPlace, currentWork, edit } from "./case-store.ts";
import { replaceWork } from "./saving.ts";

/** Takes `text` as the user's call. Where theirs was out of sight, or `text` comes from elsewhere, theirs can be had back. */
export function typeCall(tool: string, text: string, isFromElsewhere = false): void {
  const { payloads, samples } = currentWork();
  const typed = payloads.find((payload) => payload.tool === tool)?.text;
  const change = { payloads: withPayload(payloads, tool, text) };
  const isUnseen = isFromElsewhere || ![null, typed].includes(currentPlace().shownCall);
  const isSaved = samples.some((sample) => sample.tool === tool && sample.payload === typed);
  if (typed !== undefined && isUnseen && !isSaved)
    replaceWork(change, "This call took the place of yours.", { shownCall: null });
  else edit(change, { place: { shownCall: null } });
}

export function saveSample(tool: string, name: string, payload: string): void {
  const { samples } = currentWork();
  const others = samples.filter((sample) => sample.tool !== tool || sample.name !== name);
  const change = { samples: [...others, { tool, name, payload }] };
  if (others.length < samples.length) replaceWork(change, `The sample \`${name}\` was replaced.`);
  else edit(change);
}

export function deleteSample(tool: string, name: string): void {
  const samples = currentWork().samples.filter((sample) => sample.tool !== tool || sample.name !== name);
  replaceWork({ samples }, `The sample \`${name}\` was deleted.`);
}

/** Calls, samples and the selection follow their tool to its new name. */
export function followRename(from: string, to: string): void {
  const { payloads, samples } = currentWork();
  const { tool, shownCall, focus } = currentPlace();
  const renamed = <T extends { tool: string }>(items: T[]): T[] =>
    items.map((item) => (item.tool === from ? { ...item, tool: to } : item));
  // A call that an earlier tool of that name left behind comes last, so that it is neither shown nor lost.
  const moving = renamed(payloads.toSorted((a, b) => Number(a.tool === to) - Number(b.tool === to)));
  edit(
    { payloads: moving, samples: renamed(samples) },
    { place: tool === from ? { tool: to, shownCall, focus } : {} },
  );
}
