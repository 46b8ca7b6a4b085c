/** Findings for what could not be checked in a schema, so that it is not reported as free of problems. */
import { args, STRING } from "../../rules/examples.ts";
import { MAX_POSITIONS } from "../../samples/position-index.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { MAX_VALUE_SIZE } from "../../samples/scalars.ts";
import { skippedBranchOf } from "../../samples/variant.ts";
import { originOf } from "../../schema/normal-form.ts";
import { code } from "../../text.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import { RANGES } from "./keywords.ts";
import type { Source, SourceProblem, SourceRule } from "./rule.ts";

export const noSample: SourceRule = {
  id: "analysis/no-sample",
  cause: "unchecked",
  harm: "not-checked",
  title: "No value could be built to try",
  advice: "Lower a huge minimum size, or add `examples` that show a valid value.",
  examples: args({ ...STRING, minLength: 10_000 }, { ...STRING, minLength: 10 }),
  subschema({ schema, position, variant }, { isOutput }) {
    if (isOutput) return undefined;
    const keyword = (["minLength", "minItems", "minProperties"] as const).find((low) => {
      const least = schema[low];
      return typeof least === "number" && least > MAX_VALUE_SIZE && least <= variant.limit(RANGES[low]);
    });
    return (
      keyword && {
        message: `${subject(position.path)} has a \`${keyword}\` of ${schema[keyword]}, so no call with it was tried`,
      }
    );
  },
};

/** Reports a tool for which no call could be built, so that it does not look healthy. */
export function noSampleFindings(tested: ToolUnderTest): Finding[] {
  const { positions, documented } = tested;
  const isStuck = (position: ValuePosition): boolean => position.smallest() === undefined;
  if (documented.length > 0 || !isStuck(positions.root)) return [];
  const stuck = positions.all.find((position) => position.path.length === 1 && isStuck(position));
  const message = `No value could be built for ${subject(stuck?.path ?? [])}, so no call to this tool was tried.`;
  return [tested.finding(noSample, { pointer: stuck?.pointer ?? "", message })];
}

/** The parts of a schema that a size limit kept the analysis from reading. */
export function skippedParts({ positions: { all } }: Source): SourceProblem[] {
  const skipped = new Map<string, string>();
  for (const { merged, pointer } of all) {
    const isUnread = merged.parts.some(({ schema }) => originOf(schema).unread);
    if (isUnread)
      skipped.set(pointer, "This subschema is too deep or too complex to read, so it was not checked.");
    const branch = skippedBranchOf(merged);
    if (!branch) continue;
    const message = `The unions here have too many combinations, so the branches from ${code(branch.pointer)} on were not checked.`;
    skipped.set(pointer, message);
  }
  const last = all[MAX_POSITIONS - 1];
  if (last) {
    const message = `The schema has ${MAX_POSITIONS} locations or more, so the most deeply nested ones were not checked.`;
    skipped.set(last.pointer, message);
  }
  return [...skipped].map(([pointer, message]) => ({ pointer, message }));
}
