import { getOwn, includesJson, isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { RefResolver } from "../../schema/refs.ts";
import { commonTypes, derivedTypes, listedValues } from "../../schema/types.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { type Patch, type Proposal, replaceKeyword } from "../patch.ts";

/** True only if no value can match both schemas: their types, listed values or a required discriminator differ. */
function areDisjoint(first: Json, second: Json, refs: RefResolver): boolean {
  const follow = (schema: Json | undefined): Json | undefined =>
    isObject(schema) && "$ref" in schema ? refs.resolve(schema)?.schema : schema;
  const differ = (a: Json | undefined, b: Json | undefined): boolean => {
    const [these, those] = [listedValues(follow(a)), listedValues(follow(b))];
    return Boolean(these && those && !these.some((value) => includesJson(those, value)));
  };
  if (differ(first, second)) return true;

  const [these, those] = [derivedTypes(first, refs), derivedTypes(second, refs)];
  const shared = these && those && commonTypes(these, those);
  if (!shared?.every((type) => type === "object")) return false;
  const [a, b] = [follow(first), follow(second)];
  const isTag = (name: string): boolean =>
    differ(getOwn(propertiesOf(a), name), getOwn(propertiesOf(b), name));
  return shared.length === 0 || [...requiredOf(a), ...requiredOf(b)].some(isTag);
}

/** Comparing every pair of more branches than this would take too long. */
const MAX_BRANCHES = 200;

function areExclusive(branches: Json[], refs: RefResolver): boolean {
  return (
    branches.length <= MAX_BRANCHES &&
    branches.every((a, i) => branches.slice(i + 1).every((b) => areDisjoint(a, b, refs)))
  );
}

function hasOnlyOneOf(node: Json | undefined): node is JsonObject & { oneOf: Json[] } {
  return isObject(node) && Array.isArray(node.oneOf) && !("anyOf" in node);
}

function effectOf(isExclusive: boolean): Pick<Proposal, "effect" | "explanation"> {
  return isExclusive
    ? {
        effect: "keeps",
        explanation: "No value can fit two of these branches, so both keywords mean the same.",
      }
    : { effect: "widens", explanation: "A value that fits several branches was rejected; now it passes." };
}

export const oneOfToAnyOf: Patch = {
  summary: "Writes `oneOf` as `anyOf`. It widens unless the branches provably exclude each other.",
  effects: ["keeps", "widens"],
  propose({ node, refs }) {
    if (!hasOnlyOneOf(node)) return undefined;
    return {
      title: "Turn `oneOf` into `anyOf`",
      ...effectOf(areExclusive(node.oneOf, refs)),
      node: replaceKeyword(node, "oneOf", { anyOf: node.oneOf }),
    };
  },
};

/** Rewrites nested `oneOf`s as `anyOf` together. Changing only the inner one can make the outer branches overlap. */
export const nestedOneOfsToAnyOf: Patch = {
  summary: "Does what `one-of-to-any-of` does, to every `oneOf` in a union of unions.",
  effects: ["keeps", "widens"],
  siteFor: (pointer) => pointer.replace(/(?<!\/properties)(\/(oneOf|anyOf)\/\d+)+$/, ""),
  propose(site) {
    const exclusive: boolean[] = [];
    const convert = (node: Json): Json => {
      if (hasOnlyOneOf(node)) {
        exclusive.push(areExclusive(node.oneOf, site.refs));
        return replaceKeyword(node, "oneOf", { anyOf: node.oneOf.map(convert) });
      }
      return isObject(node) && Array.isArray(node.anyOf) ? { ...node, anyOf: node.anyOf.map(convert) } : node;
    };
    const converted = convert(site.node);
    if (exclusive.length < 2) return undefined;
    return {
      title: "Turn every `oneOf` of this union into `anyOf`",
      ...effectOf(exclusive.every(Boolean)),
      node: converted as JsonObject,
    };
  },
};
