import { isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import type { Atlas } from "../../samples/atlas.ts";
import { type Place, pointerOf } from "../../samples/places.ts";
import { MAX_VALUE_SIZE } from "../../samples/scalars.ts";
import type { Part, Shape } from "../../samples/shape.ts";
import { describeIssue } from "../../schema/issue.ts";
import { metaErrors } from "../../schema/meta.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { requiredOf } from "../../schema/walk.ts";
import { code, sentence } from "../../text.ts";
import { subject } from "../wording.ts";
import type { Fault } from "./fault.ts";

const RANGES = [
  ["minimum", "maximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
  ["minProperties", "maxProperties"],
] as const;

export function dialectFaults({ schema, map }: Atlas): Fault[] {
  const { dialect } = map.refs;
  return metaErrors(schema, dialect).map(({ pointer, message }) => ({
    rule: "source/invalid-schema",
    pointer,
    message: `This is no valid ${dialect} schema: ${message}.`,
  }));
}

/** Faults in what one subschema says of itself. A definition that is used in many places is judged once. */
export function declarationFaults(atlas: Atlas, documented: JsonObject[]): Fault[] {
  const faults: Fault[] = [];
  const seen = new Set<string>();
  for (const place of atlas.places) {
    faults.push(...placeFaults(place));
    for (const shape of place.slot.shapes) {
      for (const part of shape.parts) {
        if (seen.has(part.pointer)) continue;
        seen.add(part.pointer);
        faults.push(
          ...requiredFaults(place, part),
          ...valueFaults(atlas, place, part, documented),
          ...patternFaults(place, part),
          ...limitFaults(place, shape, part),
        );
      }
    }
  }
  return faults;
}

function placeFaults(place: Place): Fault[] {
  const { holder, path, slot } = place;
  const key = path.at(-1);
  if (typeof key !== "string" || !holder?.shape.keys.includes(key)) return [];
  const pointer = pointerOf(place);
  if (slot.shapes.length === 0) {
    // `false` and `not: {}` forbid a key on purpose.
    if (!slot.sources.some(({ schema }) => isObject(schema) && "type" in schema && !("not" in schema)))
      return [];
    const message = `${subject(path)} can have no value, since its keywords leave no type in common.`;
    return [{ rule: "source/unsatisfiable", pointer, message }];
  }
  if (!slot.shapes.every((shape) => shape.isUntyped)) return [];
  // Clients are known to mistreat only top-level properties.
  const severity = path.length > 1 ? "info" : undefined;
  const message = `${subject(path)} has no type, so whoever reads the schema must guess what it holds.`;
  return [{ rule: "source/untyped-property", severity, pointer, message }];
}

function requiredFaults(place: Place, { schema, pointer }: Part): Fault[] {
  if (!schema.required) return [];
  const shapes = place.slot.shapes.filter(({ parts }) => parts.some((part) => part.pointer === pointer));
  const declares = (shape: Shape, key: string): boolean =>
    shape.dangling ||
    shape.child(key).sources.some((source) => isObject(source.schema) || shape.keys.includes(key));
  const missing = requiredOf(schema).filter((key) => !shapes.some((shape) => declares(shape, key)));
  if (missing.length === 0) return [];
  const names = missing.slice(0, 5).map(code).join(", ");
  const clause = `${subject(place.path)} requires ${names}, which ${missing.length > 1 ? "are" : "is"} not among its properties`;
  return [{ rule: "source/required-undeclared", pointer, message: sentence(clause) }];
}

function valueFaults(
  { map }: Atlas,
  place: Place,
  { schema, pointer }: Part,
  documented: JsonObject[],
): Fault[] {
  if (schema.default === undefined && schema.examples === undefined) return [];
  const slot = map.slot([{ schema, pointer }]);
  const refusal = (value: Json): string | undefined => {
    const isScalar = typeof value !== "object" || value === null;
    if (isScalar && slot.shapes.some((shape) => !shape.needsCheck && shape.admits(value))) return undefined;
    const { valid, issues } = map.validateAt(value, pointer);
    const [issue] = valid === false ? issues : [];
    return issue && (issue.path.length > 0 ? describeIssue(issue) : `it ${issue.message}`);
  };
  // An example that is a documented call has a rule of its own.
  const examples = (Array.isArray(schema.examples) ? schema.examples : []).filter(
    (example) => pointer !== "" || !documented.some((call) => jsonEqual(call, example)),
  );
  const cases = [
    ["source/invalid-default", "The default", schema.default === undefined ? [] : [schema.default]],
    ["source/invalid-example", "An example", examples],
  ] as const;
  return cases.flatMap(([rule, what, values]) => {
    const reason = values.map(refusal).find(Boolean);
    const message = `${what} of ${subject(place.path)} is refused by its own schema: ${reason}.`;
    return reason ? [{ rule, pointer, message }] : [];
  });
}

/** No meta-schema catches these, and servers in other languages write them: `(?P<name>…)`, `(?i)`. */
function patternFaults(place: Place, { schema, pointer }: Part): Fault[] {
  const { pattern, patternProperties } = schema;
  if (pattern === undefined && patternProperties === undefined) return [];
  const broken = [pattern, ...(isObject(patternProperties) ? Object.keys(patternProperties) : [])].find(
    (each): each is string => typeof each === "string" && !compilePattern(each),
  );
  if (broken === undefined) return [];
  const clause = `${subject(place.path)} has the pattern ${code(broken)}, which JavaScript cannot compile`;
  return [{ rule: "source/invalid-pattern", pointer, message: sentence(clause) }];
}

function limitFaults(place: Place, shape: Shape, { schema, pointer }: Part): Fault[] {
  if (!RANGES.some(([low]) => low in schema)) return [];
  return RANGES.flatMap(([low, high]): Fault[] => {
    const least = schema[low];
    if (typeof least !== "number") return [];
    if (least > shape.limit(high)) {
      const clause = `${subject(place.path)} can have no value, since its \`${low}\` is above its \`${high}\``;
      return [{ rule: "source/unsatisfiable", pointer, message: sentence(clause) }];
    }
    if (low === "minimum" || least <= MAX_VALUE_SIZE) return [];
    const clause = `${subject(place.path)} has a \`${low}\` of ${least}, so no call with it was tried`;
    return [{ rule: "analysis/no-sample", pointer, message: sentence(clause) }];
  });
}
