import { isObject, type Json, type JsonObject, listOf, omit } from "../../../json/value.ts";
import { MAP, NULL_BRANCH, POINT, UNTYPED } from "../../../rules/common-examples.ts";
import { args, NUMBER, STRING } from "../../../rules/examples.ts";
import { describe, dropKeywords, isNullBranch } from "../../keywords.ts";
import { type Stage, withDefaults } from "../../stage.ts";
import { googleBareArray } from "./call-walk.ts";
import { refsInlined } from "./google-refs.ts";
import { limitsDescribedForGoogle } from "./limits.ts";
import { COMPAT_STAGE, nonNullBranches, withBranchesRevisited } from "./node-rule.ts";
import { allOfMerged, requiredEmptied } from "./objects.ts";
import { typelessTyped } from "./typeless.ts";

const bare = (type: Json): JsonObject => ({ type });
const isText = (value: Json | undefined): value is string => typeof value === "string" && value !== "";

const DROPPED = ["$schema", "additionalProperties", "propertyNames"];

/** The types of plain values, or none if one of them is a list or an object. */
function typesOf(values: Json[]): string[] {
  if (values.some((value) => typeof value === "object")) return [];
  const isWhole = values.every((value) => typeof value !== "number" || Number.isInteger(value));
  return [
    ...new Set(values.map((value) => (typeof value === "number" && isWhole ? "integer" : typeof value))),
  ];
}

/** The start of the sentence that Mastra writes in place of an `enum`. */
const CHOICES_SENTENCE = /Must be (one of: )?(-?\d|["[{]|true|false|null)/;

const ANY_MEMBER = ["string", "number", "integer", "boolean", "object"].map(bare);
const ANY_VALUE = [...ANY_MEMBER, { type: "array", items: { anyOf: ANY_MEMBER } }];
const TYPE_KEYWORDS = ["type", "anyOf", "oneOf", "allOf", "$ref", "enum", "properties", "items"];

const NODE_RULES = withDefaults({ harm: "model-told-less" }, [
  allOfMerged,
  requiredEmptied,
  limitsDescribedForGoogle,
  {
    id: "mastra/google-keywords",
    cause: "dropped-keyword",
    title: "`additionalProperties`, `propertyNames` and `$schema` are dropped",
    advice: "Say in the description what the keys and values of a map are.",
    examples: MAP,
    leave(node, view) {
      // An earlier rule has turned an empty `additionalProperties` into a union of all types.
      const { additionalProperties: others } = node;
      const wasEmpty = isObject(others) && others.anyOf === ANY_VALUE;
      return dropKeywords(wasEmpty ? { ...node, additionalProperties: true } : node, DROPPED, view);
    },
  },
  {
    id: "mastra/google-unions",
    cause: "type-list",
    harm: "model-misled",
    title: "Lists of types and `oneOf` become `anyOf`",
    summary:
      "A list of types becomes an `anyOf` of bare types, or one type, with `nullable` for null. `oneOf` becomes `anyOf`. Either replaces an `anyOf` that was there.",
    advice: "Keep one union on a schema: `anyOf`, with the types inside its branches.",
    examples: args({ type: ["string", "object"], anyOf: [STRING, POINT] }, { anyOf: [STRING, POINT] }),
    leave(given, view) {
      if (!Array.isArray(given.type) && !Array.isArray(given.oneOf)) return undefined;
      let node = given;
      if (Array.isArray(given.type)) {
        const types = given.type.filter((type) => type !== "null");
        node =
          types.length > 1
            ? { ...omit(given, "type"), anyOf: types.map(bare) }
            : { ...given, type: types[0] ?? "object" };
        if (types.length < given.type.length) node.nullable = true;
      }
      if (Array.isArray(given.oneOf)) node = { ...omit(node, "oneOf"), anyOf: given.oneOf };
      if (given.anyOf && node.anyOf !== given.anyOf)
        view.report((at) => `replaces the \`anyOf\` of ${at} with its other union`);
      else view.note((at) => `rewrites the union of ${at}`);
      return node;
    },
  },
  {
    id: "mastra/google-enum",
    title: "An `enum` that is not of strings moves into the description",
    summary:
      "`const` becomes an `enum`. An `enum` with anything but non-empty strings and null is dropped, and its values are added to the description.",
    examples: args({ ...NUMBER, enum: [1, 2] }, { ...STRING, enum: ["a", "b"] }),
    leave(given, view) {
      const values = given.const === undefined ? listOf(given.enum) : [given.const];
      if (values.length === 0) return undefined;
      const others = values.filter((value) => value !== null);
      const isTypeless = given.type === undefined && given.anyOf === undefined;
      const staysEnum = (isTypeless || given.type === "string") && others.length > 0 && others.every(isText);
      if (staysEnum && !isTypeless && values === given.enum && others.length === values.length)
        return undefined;
      view.note((at) => `rewrites the choices of ${at}`);
      const node = omit(given, "const", "enum");
      if (others.length < values.length) node.nullable = true;
      if (staysEnum) return { ...node, type: "string", enum: others };
      const types = isTypeless ? typesOf(others) : [];
      if (types.length > 1) node.anyOf = types.map(bare);
      else if (types[0]) node.type = types[0];
      const texts = values.map((value) => JSON.stringify(value));
      const sentence = `Must be ${texts.length > 1 ? "one of: " : ""}${texts.join(", ")}.`;
      return describe(node, sentence, " ");
    },
  },
  {
    id: "mastra/google-tuple",
    cause: "tuple",
    title: "A list under `items` becomes an `anyOf` that holds for every element",
    advice: "Use an object with named fields, or give the order in the description.",
    leave(node, view) {
      if (!Array.isArray(node.items)) return undefined;
      view.report((at) => `does not tell the model in what order the elements of ${at} come`);
      return { ...omit(node, "minItems", "maxItems"), items: { anyOf: node.items } };
    },
  },
  {
    id: "mastra/google-nullable",
    title: "A null branch becomes `nullable`",
    summary:
      "A null branch of an `anyOf` becomes `nullable: true`, and a branch left alone is merged into its parent.",
    examples: NULL_BRANCH,
    leave(node, view) {
      if (!Array.isArray(node.anyOf) || !node.anyOf.some(isNullBranch)) return undefined;
      const anyOf = nonNullBranches(node);
      const [only, ...more] = anyOf;
      if (!only) return undefined;
      view.note((at) => `writes the null branch of ${at} as \`nullable\``);
      if (more.length > 0) return { ...node, anyOf, nullable: true };
      const [outer, inner] = [node.description, only.description];
      const keepsBoth =
        isText(outer) &&
        isText(inner) &&
        !inner.startsWith(outer) &&
        CHOICES_SENTENCE.test(`${outer}\n${inner}`);
      return {
        ...omit(node, "anyOf"),
        ...only,
        ...(keepsBoth && { description: `${outer} ${inner}` }),
        nullable: true,
      };
    },
  },
  {
    id: "mastra/google-typeless",
    title: "A schema that says nothing of its type becomes a nullable `anyOf` of all types",
    examples: UNTYPED,
    leave(node, view) {
      if (TYPE_KEYWORDS.some((keyword) => node[keyword])) return undefined;
      view.note((at) => `lists every type for ${at}, because it has none`);
      return { ...node, anyOf: ANY_VALUE, nullable: true };
    },
  },
]);

export const mastraGoogle: Stage = {
  ...COMPAT_STAGE,
  label: "Mastra for Google",
  about: "What Mastra does for Gemini models.",
  rules: [...withBranchesRevisited("google", NODE_RULES), refsInlined, typelessTyped, googleBareArray],
};
