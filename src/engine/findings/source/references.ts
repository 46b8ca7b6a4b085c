import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Atlas } from "../../samples/atlas.ts";
import { smallestValue } from "../../samples/build.ts";
import { callWith, nameOf, type Place, valueIn } from "../../samples/places.ts";
import { MAX_INLINED_PARTS, measureInlined } from "../../schema/inlined.ts";
import type { RefResolver } from "../../schema/refs.ts";
import { COMBINATORS, walkSchema } from "../../schema/walk.ts";
import { code, sentence } from "../../text.ts";
import { subject, withOthers } from "../wording.ts";
import type { Fault } from "./fault.ts";

interface Holder {
  schema: JsonObject;
  pointer: string;
}

export function referenceFaults(atlas: Atlas, documented: JsonObject[]): Fault[] {
  const holders: Holder[] = [];
  walkSchema(atlas.schema, (schema, pointer) => {
    if (isObject(schema) && typeof schema.$ref === "string") holders.push({ schema, pointer });
  });
  if (holders.length === 0) return [];
  const { refs } = atlas.map;
  const dangling = holders.filter(({ schema }) => !refs.resolve(schema));
  const faults = [...danglingFaults(atlas, dangling, documented), ...circularFaults(refs, holders)];
  if (measureInlined(refs).parts > MAX_INLINED_PARTS) {
    const message =
      "With its `$ref`s written out, this schema has over a million parts, which stalls whatever inlines them.";
    faults.push({ rule: "source/ref-explosion", pointer: "", message });
  }
  return faults;
}

/** One fault for each place in a call, however many of its branches dangle. */
function danglingFaults(atlas: Atlas, dangling: Holder[], documented: JsonObject[]): Fault[] {
  const byPlace = new Map<Place | string, Holder[]>();
  for (const holder of dangling) {
    const key = atlas.placeOf(holder.pointer) ?? holder.pointer;
    byPlace.set(key, [...(byPlace.get(key) ?? []), holder]);
  }
  return [...byPlace].map(([place, holders]) => {
    const { pointer } = holders[0] as Holder;
    const [first, ...others] = new Set(holders.map(({ schema }) => schema.$ref as string));
    const missing = `${code(first as string)}, which is not in this schema`;
    const rule = "source/dangling-ref";
    if (typeof place === "string")
      return { rule, pointer, message: `${code(pointer)} refers to ${missing}.` };
    const clause = `${subject(place.path)} refers to ${missing}, so no value for it can be checked`;
    const message = withOthers(sentence(clause), others.length);
    return { rule, pointer, message, call: callThrough(atlas, place, documented) };
  });
}

function callThrough(atlas: Atlas, place: Place, documented: JsonObject[]): JsonObject | undefined {
  const shapes = place.slot.shapes.filter((shape) => shape.dangling);
  const values = [
    ...documented.map((call) => valueIn(call, place.path)),
    smallestValue(place.slot, nameOf(place), shapes),
  ];
  return values
    .map((value) => (value === undefined ? undefined : callWith(place, value)))
    .find((call) => call && atlas.map.validateAt(call, "").valid === null);
}

/** Cycles that never step into the value, so that a validator never comes back. */
function circularFaults(refs: RefResolver, holders: Holder[]): Fault[] {
  const state = new Map<JsonObject, "open" | "done">();
  const loops = (schema: Json | undefined): boolean => {
    if (!isObject(schema) || state.get(schema) === "done") return false;
    if (state.has(schema)) return true;
    state.set(schema, "open");
    const next = [
      refs.resolve(schema)?.schema,
      schema.not,
      schema.if,
      ...COMBINATORS.flatMap((key) => schema[key]),
    ];
    const found = next.some(loops);
    state.set(schema, "done");
    return found;
  };
  return holders
    .filter(({ schema }) => loops(schema))
    .map(({ schema, pointer }) => ({
      rule: "source/circular-ref",
      pointer,
      message: `${code(schema.$ref as string)} leads round in a circle, so no value for it can be checked.`,
    }));
}
