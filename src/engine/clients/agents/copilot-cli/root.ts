/** How Copilot CLI turns a root with combinators into one object. */
import { joinPointer } from "../../../json/pointer.ts";
import {
  canonicalJson,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  listOf,
  omit,
  setOwn,
} from "../../../json/value.ts";
import { uniqueBy } from "../../../lists.ts";
import { COMBINATORS, isBlank, propertiesOf, requiredOf } from "../../../schema/walk.ts";
import { codeList } from "../../../text.ts";
import type { ViewDraft } from "../../drafts.ts";
import { hasAny } from "../../keywords.ts";
import { describeKeywords } from "./schema.ts";

const MILDER = { harm: "model-told-less" } as const;

/** The client follows no `$ref` and no nested union in a branch. */
const hidesProperties = (branch: Json): boolean =>
  isObject(branch) && hasAny(branch, ["$ref", ...COMBINATORS]);

/** The branches' `properties` and `required` join the root's, and the last one wins. All else in a branch is lost. */
export function mergeAllOf(schema: JsonObject, view: ViewDraft): JsonObject {
  if (!Array.isArray(schema.allOf)) return schema;
  const properties = { ...propertiesOf(schema) };
  for (const [index, branch] of schema.allOf.entries()) {
    for (const [name, property] of Object.entries(propertiesOf(branch))) {
      setOwn(properties, name, property);
      view.moved.set(joinPointer("/properties", name), joinPointer("/allOf", index, "properties", name));
    }
  }
  const merges = "merges the root's `allOf`";
  if (schema.allOf.some(hidesProperties))
    view.report(`${merges}, and loses the properties of each branch that is a \`$ref\` or a union`);
  else view.report(`${merges}, and keeps only \`properties\` and \`required\` of its branches`, MILDER);
  const required = [...new Set([schema, ...schema.allOf].flatMap(requiredOf))];
  return { ...omit(schema, "allOf"), properties, ...(required.length > 0 && { required }) };
}

/** One schema for what several branches say about a property. */
function mergeDeclarations(all: Json[]): Json {
  const schemas = uniqueBy(all, canonicalJson);
  if (schemas.some(isBlank)) return {};
  if (schemas.length === 1) return schemas[0] as Json;
  const choices = schemas.filter(isObject).filter((each) => hasAny(each, ["const", "enum"]));
  const [rest, ...others] = choices.map((each) => omit(each, "const", "enum"));
  if (choices.length < schemas.length || others.some((other) => !jsonEqual(other, rest)))
    return { anyOf: schemas };
  const values = choices.flatMap((each) => (each.const === undefined ? listOf(each.enum) : [each.const]));
  return { ...rest, enum: uniqueBy(values, canonicalJson) };
}

/** What a branch allows for a property: its own schema, anything if the branch is open, or nothing. */
function allowedBy(branch: Json, name: string): Json[] {
  const declared = getOwn(propertiesOf(branch), name);
  if (declared !== undefined) return [declared];
  return isObject(branch) && branch.additionalProperties === false && !branch.patternProperties ? [] : [{}];
}

/** The union moves into the description, and the properties of its branches join the root's. */
export function describeUnions(given: JsonObject, view: ViewDraft): JsonObject {
  let schema = given;
  for (const keyword of ["anyOf", "oneOf"]) {
    const branches = schema[keyword];
    if (!Array.isArray(branches)) continue;
    const properties = { ...propertiesOf(schema) };
    const untyped: string[] = [];
    for (const [index, branch] of branches.entries()) {
      for (const [name, declared] of Object.entries(propertiesOf(branch))) {
        if (Object.hasOwn(properties, name)) continue;
        const union = mergeDeclarations(branches.flatMap((each) => allowedBy(each, name)));
        setOwn(properties, name, union);
        view.moved.set(joinPointer("/properties", name), joinPointer("", keyword, index, "properties", name));
        if (isBlank(union) && !isBlank(declared)) untyped.push(name);
      }
    }
    const moves = `moves the root's \`${keyword}\` into the description`;
    if (untyped.length > 0) view.report(`${moves}, and leaves ${codeList(untyped)} with no type`);
    else if (branches.some(hidesProperties))
      view.report(`${moves}, and declares no property of a branch that is a \`$ref\` or a union`);
    else view.report(moves, MILDER);
    schema = describeKeywords({ ...schema, properties }, [keyword]);
  }
  return schema;
}
