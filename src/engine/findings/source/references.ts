import { describeSize, toolTexts, utf8Length } from "../../catalog/cost.ts";
import { valueIn } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { groupBy } from "../../lists.ts";
import { DANGLING_REF, POINT_DEFS, POINT_REF } from "../../rules/common-examples.ts";
import { arg, type Example, object, STRING } from "../../rules/examples.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { MAX_INLINED_PARTS } from "../../schema/inlined.ts";
import { danglingReferences } from "../../schema/meta-schemas.ts";
import { IN_PLACE } from "../../schema/normal-form.ts";
import { readingOf } from "../../schema/reader.ts";
import type { Reference, RefResolver } from "../../schema/refs.ts";
import { validateNode } from "../../schema/validator.ts";
import { type Schema, subschemasOf } from "../../schema/walk.ts";
import { code, count } from "../../text.ts";
import { subject } from "../wording.ts";
import type { Source, SourceProblem, SourceRule } from "./rule.ts";

export const REFERENCE_RULES: SourceRule[] = [
  {
    id: "source/dangling-ref",
    cause: "dangling-ref",
    harm: "call-broken",
    title: "A `$ref` has no target",
    examples: DANGLING_REF,
    schema: danglingRefs,
  },
  {
    id: "source/circular-ref",
    cause: "circular-ref",
    harm: "call-broken",
    severity: "warning",
    title: "A `$ref` refers to itself",
    advice: "Let the recursion pass through `properties` or `items`, or remove it.",
    examples: {
      flags: arg(POINT_REF, { $defs: { Point: POINT_REF } }),
      passes: arg(POINT_REF, { $defs: { Point: object({ next: POINT_REF }) } }),
    },
    schema: ({ positions }) => circularRefs(readingOf(positions.schema).refs),
  },
  {
    id: "source/ref-explosion",
    cause: "ref-explosion",
    harm: "none",
    severity: "warning",
    title: "`$ref`s multiply beyond what can be inlined",
    advice: "Use fewer levels of definitions that each refer to the next more than once.",
    examples: { flags: doubling(21), passes: doubling(2) },
    schema({ positions: { schema } }) {
      const message =
        "with its `$ref`s written out, this schema has over a million parts, which stalls whatever inlines them";
      return (readingOf(schema).inlined?.parts ?? 0) > MAX_INLINED_PARTS ? [{ pointer: "", message }] : [];
    },
  },
  {
    id: "source/unused-definitions",
    cause: "unused-definitions",
    harm: "none",
    title: "Definitions are unused",
    advice: "Leave them out of this tool; `wiretype fix` removes them.",
    examples: { flags: arg(STRING, POINT_DEFS), passes: arg(POINT_REF, POINT_DEFS) },
    schema({ tool, isOutput }) {
      // The model is never sent the output schema.
      if (isOutput || (!tool.inputSchema.$defs && !tool.inputSchema.definitions)) return [];
      // A `$ref` with no target may be meant for one of them.
      if (danglingReferences(readingOf(tool.inputSchema).refs).length > 0) return [];
      const { all, needed, unused } = toolTexts(tool);
      const bytes = utf8Length(all);
      const waste = `${count(unused.length, "definition")} that nothing uses`;
      const message = `of the ${describeSize(bytes)} that this tool adds to the model's context, ${describeSize(bytes - utf8Length(needed))} go to ${waste}`;
      return unused.slice(0, 1).map((pointer) => ({ pointer, message }));
    },
  },
];

/** A tool whose definitions each refer to the next one twice. */
function doubling(levels: number): Example {
  const next = (level: number): JsonObject => (level < levels ? { $ref: `#/$defs/${level}` } : STRING);
  const $defs = Array.from({ length: levels }, (_, level) =>
    object({ a: next(level + 1), b: next(level + 1) }),
  );
  return arg(next(0), { $defs: Object.fromEntries($defs.entries()) });
}

/** One problem for each position in a call, even if several of its branches have a dangling `$ref`. */
function danglingRefs({ positions, documented }: Source): SourceProblem[] {
  const { refs, root } = readingOf(positions.schema);
  const byPosition = groupBy(danglingReferences(refs), ({ pointer }) => positions.of(pointer) ?? pointer);
  return [...byPosition].map(([position, references]) => {
    const { pointer } = references[0] as Reference;
    const [first, ...others] = new Set(references.map(({ ref }) => ref));
    const missing = `${code(first as string)}, which is not in this schema`;

    if (typeof position === "string") return { pointer, message: `${code(pointer)} refers to ${missing}.` };
    const clause = `${subject(position.path)} refers to ${missing}, so no value for it can be checked`;
    const message =
      others.length > 0 ? `${clause} (and likewise in ${count(others.length, "more location")})` : clause;
    return { pointer, message, call: () => callThrough(root, position, documented) };
  });
}

function callThrough(
  root: Schema,
  position: ValuePosition,
  documented: JsonObject[],
): JsonObject | undefined {
  const built = position.smallest(position.variants.filter((variant) => variant.dangling));
  const values = [...documented.map((call) => valueIn(call, position.path)), built];
  const calls = position.callsWith(values.filter((value) => value !== undefined));
  return calls.find((call) => validateNode(root, call).valid === null);
}

/** Finds cycles of `$ref`s that never descend into the value, so that validation never ends. */
function circularRefs(refs: RefResolver): SourceProblem[] {
  const state = new Map<JsonObject, "open" | "done">();
  const loops = (schema: Json | undefined): boolean => {
    if (!isObject(schema) || state.get(schema) === "done") return false;
    if (state.has(schema)) return true;
    state.set(schema, "open");
    const inPlace = subschemasOf(schema, (keyword) => IN_PLACE.has(keyword));
    const found = [refs.resolve(schema)?.schema, ...inPlace].some(loops);
    state.set(schema, "done");
    return found;
  };
  return refs.references
    .filter(({ node }) => loops(node))
    .map(({ ref, pointer }) => ({
      pointer,
      message: `${code(ref)} refers to itself in a cycle, so no value for it can be checked.`,
    }));
}
