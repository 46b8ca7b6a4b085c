import { type Json, type JsonObject, omit } from "../../json/value.ts";
import { allowsType, declaredTypes, typesOfValues, withoutImplied } from "../../schema/types.ts";
import { constraintKeywords, type Patch, replaceKeyword } from "../patch.ts";
import { withNotes } from "./describe-keyword.ts";

/** The values of a node that has no constraints but its `enum` and a `type` that allows all of them. */
function plainEnum(node: JsonObject): Json[] | undefined {
  if (!Array.isArray(node.enum) || node.enum.length === 0) return undefined;
  const declared = declaredTypes(node);
  const fits = !declared || typesOfValues(node.enum).every((type) => allowsType(declared, type));
  const isAlone = constraintKeywords(node).every((keyword) => keyword === "enum" || keyword === "type");
  return fits && isAlone ? node.enum : undefined;
}

export const nullOutOfEnum: Patch = {
  summary: "Moves the null of an `enum` into its own branch of an `anyOf`.",
  effects: ["keeps"],
  propose({ node }) {
    const values = plainEnum(node);
    const others = values?.filter((value) => value !== null) ?? [];
    const [type, another] = withoutImplied(typesOfValues(others));
    if (!values?.includes(null) || !type || another) return undefined;
    return {
      title: "Move null out of the `enum`",
      explanation: "Null is still allowed, in its own branch.",
      node: replaceKeyword(omit(node, "type"), "enum", { anyOf: [{ type, enum: others }, { type: "null" }] }),
    };
  },
};

export const enumToBounds: Patch = {
  summary:
    "Writes an `enum` of numbers as bounds. Unless they are consecutive integers, it widens and lists them in the description.",
  effects: ["keeps", "widens"],
  propose({ node }) {
    const values = plainEnum(node);
    // A larger number may have been rounded.
    const isExact = (value: Json): value is number =>
      typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    if (!values?.every(isExact)) return undefined;
    const sorted = [...new Set(values)].sort((a, b) => a - b);
    const [minimum, maximum] = [sorted[0] as number, sorted.at(-1) as number];
    const type = sorted.every(Number.isInteger) ? "integer" : "number";
    const bounded = { ...replaceKeyword(node, "enum", { minimum, maximum }), type };
    const title = "Write the `enum` as bounds";
    if (type === "integer" && maximum - minimum === sorted.length - 1)
      return { title, effect: "keeps", explanation: "They allow the same integers.", node: bounded };
    return {
      title: `${title}, and move its values into the description`,
      effect: "widens",
      explanation: "Every number between them now passes, so check the value in the handler.",
      node: withNotes(bounded, [`one of: ${values.join(", ")}`]),
    };
  },
};
