import type { Case } from "../case/case.ts";
import { encodeCase } from "../case/codec.ts";
import type { Tool } from "../engine/catalog/types.ts";
import { catalogText } from "../engine/catalog/write.ts";
import { runningVersions } from "./versions.ts";

export async function permalink(base: string, state: Case): Promise<string> {
  return `${base}#${await encodeCase(state, runningVersions(state.sdk))}`;
}

/** The case with nothing in it of the other tools. */
export function onlyTool(state: Case, tool: Tool): Case {
  return {
    ...state,
    catalog: catalogText([tool]),
    tool: tool.name,
    occurrence: 0,
    payloads: state.payloads.filter((payload) => payload.tool === tool.name),
    samples: state.samples.filter((sample) => sample.tool === tool.name),
    review: state.review?.kind === "converter" ? state.review : null,
  };
}

export function withCall(state: Case, tool: string, args: unknown): Case {
  const others = state.payloads.filter((payload) => payload.tool !== tool);
  return { ...state, payloads: [...others, { tool, text: JSON.stringify(args, null, 2) }] };
}
