import { valueIn } from "../../json/pointer.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import { uniqueBy } from "../../lists.ts";
import { args, NUMBER, STRING } from "../../rules/examples.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import type { Variant } from "../../samples/variant.ts";
import type { Part } from "../../schema/merge/merger.ts";
import { schemaList } from "../../schema/normal-form.ts";
import { validateNode } from "../../schema/validator.ts";
import { describeValue, subject } from "../wording.ts";
import { unsatisfiable } from "./keywords.ts";
import type { SourceProblem, SourceRule } from "./rule.ts";

interface Overlap {
  variant: Variant;
  value: Json;
  /** The subschema whose `oneOf` matches more than once. */
  pointer: string;
  isDocumented: boolean;
}

export const oneOfOverlap: SourceRule = {
  id: "source/one-of-overlap",
  validates: true,
  cause: "overlapping-branches",
  harm: "call-broken",
  title: "Branches of a `oneOf` overlap",
  summary:
    "It is an error where the overlap rejects a documented value, or every value tried for one branch.",
  advice: "Use `anyOf`, or give each branch a required key or a `const` that the others reject.",
  examples: args({ oneOf: [NUMBER, { type: "integer" }] }, { oneOf: [NUMBER, STRING] }),
  schema({ positions, documented }) {
    const problems = positions.all.flatMap((position) => {
      if (!position.variants.some((variant) => variant.has("oneOf"))) return [];
      const overlaps = overlapsAt(position, documented);
      return overlaps.length > 0 ? overlapProblem(position, overlaps) : [];
    });
    return uniqueBy(problems, ({ pointer }) => pointer);
  },
};

/** Finds values that match several `oneOf` branches, among documented values and each branch's simplest one. */
function overlapsAt(position: ValuePosition, documented: JsonObject[]): Overlap[] {
  const written = documented
    .map((call) => valueIn(call, position.path))
    .filter((value) => value !== undefined);
  const tries = [
    ...written.map((value) => ({
      variant: position.variantFor(value),
      value: position.pruned(value),
      isDocumented: true,
    })),
    ...position.variants.map((variant) => ({
      variant,
      value: position.build({ unchecked: true }, [variant]),
      isDocumented: false,
    })),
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

function overlapProblem(position: ValuePosition, overlaps: Overlap[]): SourceProblem {
  const name = subject(position.path);
  const rejected = overlaps.filter(({ value }) => !position.accepts(value));
  if (rejected.length === 0) {
    const message = `A \`oneOf\` inside ${name} has overlapping branches, and values pass only through another union around it.`;
    return { severity: "warning", pointer: (overlaps[0] as Overlap).pointer, message };
  }
  const acceptsNoValue = (variant: Variant): boolean =>
    position.build({}, [variant]) === undefined &&
    // The builder prefers whole numbers, which an `integer` branch matches too.
    !(
      variant.type === "number" &&
      rejected.some(({ value }) => typeof value === "number" && position.accepts(value + 0.5))
    );
  const broken = rejected.find(({ variant, isDocumented }) => isDocumented || acceptsNoValue(variant));
  const { pointer, value } = broken ?? (rejected[0] as Overlap);
  const call = position.callWith(value);
  if (position.variants.every((variant) => !variant.dangling && acceptsNoValue(variant))) {
    const message = `${name} rejects every value tried, since each matches more than one branch of its \`oneOf\``;
    return { rule: unsatisfiable, pointer, call: () => call, message };
  }
  const message = `${name} rejects ${describeValue(value)} that fits one branch of its \`oneOf\`, because it fits another too`;
  const severity = broken ? undefined : "warning";
  return { severity, pointer, call: () => call, message };
}
