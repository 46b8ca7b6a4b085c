import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { smallestValue } from "../../samples/build.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import { callWith, nameOf, type ValuePosition, valueIn } from "../../samples/positions.ts";
import { variantsOf } from "../../samples/variant.ts";
import { MAX_INLINED_PARTS } from "../../schema/inlined.ts";
import { resolveRef } from "../../schema/meta-schemas.ts";
import { IN_PLACE } from "../../schema/normal-form.ts";
import type { Reference, RefResolver } from "../../schema/refs.ts";
import { validateNode } from "../../schema/validator.ts";
import { forEachSubschema } from "../../schema/walk.ts";
import { code, sentence } from "../../text.ts";
import { subject, withOthers } from "../wording.ts";
import type { SourceFault } from "./fault.ts";

export function referenceFaults(positions: PositionIndex, documented: JsonObject[]): SourceFault[] {
  const { refs, inlined } = positions.reading;
  const dangling = refs.references.filter(({ holder, ref }) => !resolveRef(refs, holder, ref));
  const faults = [...danglingFaults(positions, dangling, documented), ...circularFaults(refs)];
  if (inlined && inlined.parts > MAX_INLINED_PARTS) {
    const message =
      "With its `$ref`s written out, this schema has over a million parts, which stalls whatever inlines them.";
    faults.push({ rule: "source/ref-explosion", pointer: "", message });
  }
  return faults;
}

/** One fault for each position in a call, however many of its branches dangle. */
function danglingFaults(
  positions: PositionIndex,
  dangling: Reference[],
  documented: JsonObject[],
): SourceFault[] {
  const byPosition = new Map<ValuePosition | string, Reference[]>();
  for (const reference of dangling) {
    const key = positions.of(reference.pointer) ?? reference.pointer;
    byPosition.set(key, [...(byPosition.get(key) ?? []), reference]);
  }
  return [...byPosition].map(([position, references]) => {
    const { pointer } = references[0] as Reference;
    const [first, ...others] = new Set(references.map(({ ref }) => ref));
    const missing = `${code(first as string)}, which is not in this schema`;
    const rule = "source/dangling-ref";
    if (typeof position === "string")
      return { rule, pointer, message: `${code(pointer)} refers to ${missing}.` };
    const clause = `${subject(position.path)} refers to ${missing}, so no value for it can be checked`;
    const message = withOthers(sentence(clause), others.length);
    return { rule, pointer, message, call: callThrough(positions, position, documented) };
  });
}

function callThrough(
  positions: PositionIndex,
  position: ValuePosition,
  documented: JsonObject[],
): JsonObject | undefined {
  const variants = variantsOf(position.merged).filter((variant) => variant.dangling);
  const values = [
    ...documented.map((call) => valueIn(call, position.path)),
    smallestValue(position.merged, nameOf(position), variants),
  ];
  return values
    .map((value) => (value === undefined ? undefined : callWith(position, value)))
    .find((call) => call && validateNode(positions.reading.root, call).valid === null);
}

/** Cycles that never step into the value, so that a validator never comes back. */
function circularFaults(refs: RefResolver): SourceFault[] {
  const state = new Map<JsonObject, "open" | "done">();
  const loops = (schema: Json | undefined): boolean => {
    if (!isObject(schema) || state.get(schema) === "done") return false;
    if (state.has(schema)) return true;
    state.set(schema, "open");
    const next = [refs.resolve(schema)?.schema];
    forEachSubschema(schema, (child, [keyword]) => IN_PLACE.has(keyword as string) && next.push(child));
    const found = next.some(loops);
    state.set(schema, "done");
    return found;
  };
  return refs.references
    .filter(({ holder }) => loops(holder))
    .map(({ ref, pointer }) => ({
      rule: "source/circular-ref",
      pointer,
      message: `${code(ref)} leads round in a circle, so no value for it can be checked.`,
    }));
}
