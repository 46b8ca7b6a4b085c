import type { Case } from "../case/case.ts";
import { encodeCase } from "../case/codec.ts";
import type { Tool } from "../engine/catalog/types.ts";
import { catalogText } from "../engine/catalog/write.ts";
import { type Digits, stringifyExact } from "../engine/json/digits.ts";
import type { JsonObject } from "../engine/json/value.ts";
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

export function withCall(state: Case, tool: string, args: JsonObject, digits?: Digits): Case {
  const others = state.payloads.filter((payload) => payload.tool !== tool);
  return { ...state, payloads: [...others, { tool, text: stringifyExact(args, digits, "  ") }] };
}
