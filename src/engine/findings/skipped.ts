import type { PositionIndex } from "../samples/position-index.ts";
import { MAX_POSITIONS, pointerOf } from "../samples/positions.ts";
import { skippedBranchOf } from "../samples/variant.ts";
import { originOf } from "../schema/normal-form.ts";
import { code } from "../text.ts";

interface Skipped {
  pointer: string;
  message: string;
}

/** The parts of a schema that a size limit kept the analysis from reading. They must not look clean. */
export function skippedParts({ all }: PositionIndex): Skipped[] {
  const skipped = new Map<string, string>();
  for (const { merged } of all) {
    if (merged.parts.some(({ schema }) => originOf(schema).unread))
      skipped.set(
        merged.pointer,
        "This subschema is too deep or too complex to read, so it was not checked.",
      );
    const branch = skippedBranchOf(merged);
    if (!branch) continue;
    const message = `The unions here have too many combinations, so the branches from ${code(branch.pointer)} on were not checked.`;
    skipped.set(merged.pointer, message);
  }
  const last = all[MAX_POSITIONS - 1];
  if (last) {
    const message = `The schema has ${MAX_POSITIONS} locations or more, so the most deeply nested ones were not checked.`;
    skipped.set(pointerOf(last), message);
  }
  return [...skipped].map(([pointer, message]) => ({ pointer, message }));
}
