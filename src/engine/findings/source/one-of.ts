import type { Json, JsonObject } from "../../json/value.ts";
import { ValueBuilder } from "../../samples/build.ts";
import { accepts, variantFor } from "../../samples/fit.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import { callWith, nameOf, pruned, type ValuePosition, valueIn } from "../../samples/positions.ts";
import { type Variant, variantsOf } from "../../samples/variant.ts";
import type { Part } from "../../schema/merge/merger.ts";
import { schemaList } from "../../schema/normal-form.ts";
import { validateNode } from "../../schema/validator.ts";
import { sentence } from "../../text.ts";
import { describeValue, subject } from "../wording.ts";
import type { SourceFault } from "./fault.ts";

interface Overlap {
  variant: Variant;
  value: Json;
  /** The subschema whose `oneOf` matches more than once. */
  pointer: string;
  isDocumented: boolean;
}

/** Tries each branch's own plainest value, and the author's, on the other branches. One fault for each position. */
export function oneOfFaults(positions: PositionIndex, documented: JsonObject[]): SourceFault[] {
  const faults = new Map<string, SourceFault>();
  for (const position of positions.all) {
    if (!variantsOf(position.merged).some((variant) => variant.all("oneOf").length > 0)) continue;
    const overlaps = overlapsAt(position, documented);
    const fault = overlaps.length > 0 && judge(position, overlaps);
    if (fault && !faults.has(fault.pointer)) faults.set(fault.pointer, fault);
  }
  return [...faults.values()];
}

function overlapsAt(position: ValuePosition, documented: JsonObject[]): Overlap[] {
  const { merged } = position;
  const written = documented
    .map((call) => valueIn(call, position.path))
    .filter((value) => value !== undefined);
  const tries = [
    ...written.map((value) => ({
      variant: variantFor(merged, value),
      value: pruned(merged, value),
      isDocumented: true,
    })),
    ...variantsOf(merged).map((variant) => {
      const value = new ValueBuilder({ unchecked: true }).value(merged, nameOf(position), 0, [variant]);
      return { variant, value, isDocumented: false };
    }),
  ];
  return tries.flatMap(({ variant, value, isDocumented }) => {
    if (!variant || value === undefined) return [];
    const part = variant.parts.find((candidate) => matchesTwice(candidate, value));
    return part ? [{ variant, value, isDocumented, pointer: part.pointer }] : [];
  });
}

function matchesTwice(part: Part, value: Json): boolean {
  return (
    (schemaList(part.schema, "oneOf") ?? []).filter((branch) => validateNode(branch, value).valid).length > 1
  );
}

function judge(position: ValuePosition, overlaps: Overlap[]): SourceFault {
  const name = subject(position.path);
  const rejected = overlaps.filter(({ value }) => !accepts(position.merged, value));
  if (rejected.length === 0) {
    const message = `A \`oneOf\` inside ${name} has overlapping branches, and values pass only through another union around it.`;
    return {
      rule: "source/one-of-overlap",
      severity: "warning",
      pointer: (overlaps[0] as Overlap).pointer,
      message,
    };
  }
  const isDead = (variant: Variant): boolean =>
    new ValueBuilder().value(position.merged, nameOf(position), 0, [variant]) === undefined;
  const broken = rejected.find(({ variant, isDocumented }) => isDocumented || isDead(variant));
  const { pointer, value } = broken ?? (rejected[0] as Overlap);
  const call = callWith(position, value);
  if (variantsOf(position.merged).every((variant) => !variant.dangling && isDead(variant))) {
    const clause = `${name} rejects every value tried, since each matches more than one branch of its \`oneOf\``;
    return { rule: "source/unsatisfiable", pointer, call, message: sentence(clause) };
  }
  const clause = `${name} rejects ${describeValue(value)} that fits one branch of its \`oneOf\`, because it fits another too`;
  const severity = broken ? undefined : "warning";
  return { rule: "source/one-of-overlap", severity, pointer, call, message: sentence(clause) };
}
