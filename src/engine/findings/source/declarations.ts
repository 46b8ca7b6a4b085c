import { codeList } from "../../clients/wording.ts";
import { isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import { pointerOf, type ValuePosition } from "../../samples/positions.ts";
import { MAX_VALUE_SIZE } from "../../samples/scalars.ts";
import { type Variant, variantsOf } from "../../samples/variant.ts";
import { describeIssue } from "../../schema/issue.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import type { Part } from "../../schema/merge/merger.ts";
import { metaErrors } from "../../schema/meta.ts";
import { brokenPatternOf } from "../../schema/pattern.ts";
import { validateNode } from "../../schema/validator.ts";
import { requiredOf } from "../../schema/walk.ts";
import { code, sentence } from "../../text.ts";
import { subject } from "../wording.ts";
import type { SourceFault } from "./fault.ts";

const RANGES = [
  ["minimum", "maximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
  ["minProperties", "maxProperties"],
] as const;

export function dialectFaults({ schema, reading }: PositionIndex): SourceFault[] {
  const { dialect } = reading.refs;
  return metaErrors(schema, dialect).map(({ pointer, message }) => ({
    rule: "source/invalid-schema",
    pointer,
    message: `This is no valid ${dialect} schema: ${message}.`,
  }));
}

/** Faults in what one subschema says of itself. A definition that is used in many positions is judged once. */
export function declarationFaults(positions: PositionIndex, documented: JsonObject[]): SourceFault[] {
  const faults: SourceFault[] = [];
  const seen = new Set<string>();
  for (const position of positions.all) {
    faults.push(...positionFaults(position));
    for (const variant of variantsOf(position.merged)) {
      for (const part of variant.parts) {
        if (part.foreign || seen.has(part.pointer)) continue;
        seen.add(part.pointer);
        faults.push(
          ...requiredFaults(position, part),
          ...valueFaults(position, part, documented),
          ...patternFaults(position, part),
          ...limitFaults(position, variant, part),
        );
      }
    }
  }
  return faults;
}

function positionFaults(position: ValuePosition): SourceFault[] {
  const { holder, path, merged } = position;
  const key = path.at(-1);
  if (typeof key !== "string" || !holder?.variant.keys.includes(key)) return [];
  const pointer = pointerOf(position);
  if (variantsOf(merged).length === 0) {
    // `false` and `not: {}` forbid a key on purpose.
    if (!merged.sources.some(({ schema }) => isObject(schema) && "type" in schema && !("not" in schema)))
      return [];
    const message = `${subject(path)} can have no value, since its keywords leave no type in common.`;
    return [{ rule: "source/unsatisfiable", pointer, message }];
  }
  if (!variantsOf(merged).every((variant) => variant.isUntyped)) return [];
  // Clients are known to mistreat only top-level properties.
  const severity = path.length > 1 ? "info" : undefined;
  const stray = merged.sources.flatMap(({ schema }) => strayProperties(schema));
  const message =
    stray.length > 0
      ? `${subject(path)} has no type and declares no keys: write it as an object with ${codeList(stray)} under \`properties\`.`
      : `${subject(path)} has no type, so whoever reads the schema must guess what it holds.`;
  return [{ rule: "source/untyped-property", severity, pointer, message }];
}

/** The members that are no keywords and look like schemas: a hand-written object that lacks its `properties`. */
function strayProperties(schema: Json): string[] {
  if (!isObject(schema)) return [];
  return Object.entries(schema).flatMap(([name, value]) =>
    !KEYWORDS.has(name) && !name.startsWith("x-") && isObject(value) && "type" in value ? [name] : [],
  );
}

function requiredFaults(position: ValuePosition, { schema, pointer }: Part): SourceFault[] {
  if (!schema.required) return [];
  const variants = variantsOf(position.merged).filter(({ parts }) =>
    parts.some((part) => part.pointer === pointer),
  );
  const declares = (variant: Variant, key: string): boolean =>
    variant.dangling ||
    variant.child(key).sources.some((source) => isObject(source.schema) || variant.keys.includes(key));
  const missing = requiredOf(schema).filter((key) => !variants.some((variant) => declares(variant, key)));
  if (missing.length === 0) return [];
  const names = missing.slice(0, 5).map(code).join(", ");
  const clause = `${subject(position.path)} requires ${names}, which ${missing.length > 1 ? "are" : "is"} not among its properties`;
  return [{ rule: "source/required-undeclared", pointer, message: sentence(clause) }];
}

function valueFaults(
  position: ValuePosition,
  { schema, pointer }: Part,
  documented: JsonObject[],
): SourceFault[] {
  if (schema.default === undefined && schema.examples === undefined) return [];
  const refusal = (value: Json): string | undefined => {
    const { valid, issues } = validateNode(schema, value);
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
    const message = `${what} of ${subject(position.path)} is rejected by its own schema: ${reason}.`;
    // Generators write `default: null` for "may be left out", and a model reads it so.
    const severity = rule === "source/invalid-default" && schema.default === null ? "info" : undefined;
    return reason ? [{ rule, pointer, message, severity }] : [];
  });
}

/** No meta-schema catches these, and servers in other languages write them: `(?P<name>…)`, `(?i)`. */
function patternFaults(position: ValuePosition, { schema, pointer }: Part): SourceFault[] {
  const broken = brokenPatternOf(schema);
  if (broken === undefined) return [];
  const clause = `${subject(position.path)} has the pattern ${code(broken)}, which JavaScript cannot compile`;
  return [{ rule: "source/invalid-pattern", pointer, message: sentence(clause) }];
}

function limitFaults(position: ValuePosition, variant: Variant, { schema, pointer }: Part): SourceFault[] {
  if (!RANGES.some(([low]) => low in schema)) return [];
  return RANGES.flatMap(([low, high]): SourceFault[] => {
    const least = schema[low];
    if (typeof least !== "number") return [];
    if (least > variant.limit(high)) {
      const clause = `${subject(position.path)} can have no value, since its \`${low}\` is above its \`${high}\``;
      return [{ rule: "source/unsatisfiable", pointer, message: sentence(clause) }];
    }
    if (low === "minimum" || least <= MAX_VALUE_SIZE) return [];
    const clause = `${subject(position.path)} has a \`${low}\` of ${least}, so no call with it was tried`;
    return [{ rule: "analysis/no-sample", pointer, message: sentence(clause) }];
  });
}
