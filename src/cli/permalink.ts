import { type Case, withTyped } from "../case/case.ts";
import { encodeCase } from "../case/codec.ts";
import { minimalCase, withCallsOf } from "../case/minimal-case.ts";
import type { Tool } from "../engine/catalog/types.ts";
import { reproductionOf } from "../engine/findings/reproduction.ts";
import type { LocatedFinding } from "../engine/findings/types.ts";
import { type Digits, stringifyExact } from "../engine/json/digits.ts";
import type { JsonObject } from "../engine/json/value.ts";
import type { Input } from "./input.ts";
import { runningVersions } from "./versions.ts";

export async function permalink(base: string, state: Case): Promise<string> {
  return `${base}#${await encodeCase(state, runningVersions(state.sdk))}`;
}

/** A link to the smallest case that shows a finding. */
export function findingLink(
  base: string,
  { catalog, state }: Input,
  finding: LocatedFinding,
): Promise<string> {
  const reproduction = reproductionOf(catalog.tools, { kind: "finding", finding });
  return permalink(base, minimalCase({ ...state, view: "summary" }, reproduction));
}

/** The case with nothing in it of the other tools. */
export function onlyTool(state: Case, tool: Tool): Case {
  const { payloads, results, samples } = withCallsOf(state, [tool]);
  const reproduction = reproductionOf([tool], { kind: "call", tool, client: state.client, blockers: [] });
  return { ...minimalCase(state, reproduction), payloads, results, samples, shownCall: state.shownCall };
}

export function withCall(state: Case, tool: string, args: JsonObject, digits?: Digits): Case {
  return withTyped({ ...state, direction: "input" }, tool, stringifyExact(args, digits, "  "));
}
