import { joinPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Atlas } from "../../samples/atlas.ts";
import { Builder } from "../../samples/build.ts";
import { callWith, nameOf, type Place, pruned, valueIn } from "../../samples/places.ts";
import type { Part, Shape } from "../../samples/shape.ts";
import { sentence } from "../../text.ts";
import { describeValue, subject } from "../wording.ts";
import type { Fault } from "./fault.ts";

interface Overlap {
  shape: Shape;
  value: Json;
  /** The subschema whose `oneOf` matches more than once. */
  pointer: string;
  isDocumented: boolean;
}

/** Tries each branch's own plainest value, and the author's, on the other branches. One fault for each place. */
export function oneOfFaults(atlas: Atlas, documented: JsonObject[]): Fault[] {
  const faults = new Map<string, Fault>();
  for (const place of atlas.places) {
    if (!place.slot.shapes.some((shape) => shape.all("oneOf").length > 0)) continue;
    const overlaps = overlapsAt(atlas, place, documented);
    const fault = overlaps.length > 0 && judge(place, overlaps);
    if (fault && !faults.has(fault.pointer)) faults.set(fault.pointer, fault);
  }
  return [...faults.values()];
}

function overlapsAt(atlas: Atlas, place: Place, documented: JsonObject[]): Overlap[] {
  const { slot } = place;
  const written = documented.map((call) => valueIn(call, place.path)).filter((value) => value !== undefined);
  const tries = [
    ...written.map((value) => ({
      shape: slot.shapeOf(value),
      value: pruned(slot, value),
      isDocumented: true,
    })),
    ...slot.shapes.map((shape) => {
      const value = new Builder({ unchecked: true }).value(slot, nameOf(place), 0, [shape]);
      return { shape, value, isDocumented: false };
    }),
  ];
  return tries.flatMap(({ shape, value, isDocumented }) => {
    if (!shape || value === undefined) return [];
    const part = shape.parts.find((candidate) => matchesTwice(atlas, candidate, value));
    return part ? [{ shape, value, isDocumented, pointer: part.pointer }] : [];
  });
}

function matchesTwice({ map }: Atlas, { schema, pointer }: Part, value: Json): boolean {
  if (!Array.isArray(schema.oneOf)) return false;
  // Most branches are ruled out by their type or a tag, without the validator.
  const likely = schema.oneOf
    .map((branch, index) => ({
      schema: isObject(branch) ? branch : branch === true,
      pointer: joinPointer(pointer, "oneOf", index),
    }))
    .filter((branch) => map.slot([branch]).mayAccept(value));
  return (
    likely.length > 1 && likely.filter((branch) => map.validateAt(value, branch.pointer).valid).length > 1
  );
}

function judge(place: Place, overlaps: Overlap[]): Fault {
  const name = subject(place.path);
  const refused = overlaps.filter(({ value }) => !place.slot.accepts(value));
  if (refused.length === 0) {
    const message = `A \`oneOf\` inside ${name} has overlapping branches, and values pass only through another union around it.`;
    return {
      rule: "source/one-of-overlap",
      severity: "warning",
      pointer: (overlaps[0] as Overlap).pointer,
      message,
    };
  }
  const isDead = (shape: Shape): boolean =>
    new Builder().value(place.slot, nameOf(place), 0, [shape]) === undefined;
  const broken = refused.find(({ shape, isDocumented }) => isDocumented || isDead(shape));
  const { pointer, value } = broken ?? (refused[0] as Overlap);
  const call = callWith(place, value);
  if (place.slot.shapes.every((shape) => !shape.dangling && isDead(shape))) {
    const clause = `${name} refuses every value tried, since each matches more than one branch of its \`oneOf\``;
    return { rule: "source/unsatisfiable", pointer, call, message: sentence(clause) };
  }
  const clause = `${name} refuses ${describeValue(value)} that fits one branch of its \`oneOf\`, because it fits another too`;
  const severity = broken ? undefined : "warning";
  return { rule: "source/one-of-overlap", severity, pointer, call, message: sentence(clause) };
}
