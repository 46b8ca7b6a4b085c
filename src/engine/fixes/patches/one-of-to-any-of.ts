import { getOwn, isObject, type Json, jsonEqual } from "../../json/value.ts";
import type { RefResolver } from "../../schema/refs.ts";
import { allowsType, derivedTypes } from "../../schema/types.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { choicesOf } from "../meaning.ts";
import { type Patch, replaceKeyword, replaceNode } from "../patch.ts";

/** True only where it is certain that no value fits both: by type, by value, or by a required tag. */
function areDisjoint(first: Json, second: Json, refs: RefResolver): boolean {
  const follow = (schema: Json | undefined): Json | undefined =>
    isObject(schema) && "$ref" in schema ? refs.resolve(schema)?.schema : schema;
  const differ = (a: Json | undefined, b: Json | undefined): boolean => {
    const [these, those] = [choicesOf(follow(a)), choicesOf(follow(b))];
    return Boolean(these && those && !these.some((value) => those.some((other) => jsonEqual(value, other))));
  };
  if (differ(first, second)) return true;

  const [these, those] = [derivedTypes(first, refs), derivedTypes(second, refs)];
  if (!these || !those) return false;
  const shared = [...these, ...those].filter((type) => allowsType(these, type) && allowsType(those, type));
  if (shared.some((type) => type !== "object")) return false;
  const [a, b] = [follow(first), follow(second)];
  const isTag = (name: string): boolean =>
    differ(getOwn(propertiesOf(a), name), getOwn(propertiesOf(b), name));
  return shared.length === 0 || [...requiredOf(a), ...requiredOf(b)].some(isTag);
}

/** Comparing every pair of more branches than this would take too long. */
const MAX_BRANCHES = 200;

export const oneOfToAnyOf: Patch = {
  id: "one-of-to-any-of",
  propose(site) {
    const { node, refs } = site;
    if (!isObject(node) || !Array.isArray(node.oneOf) || "anyOf" in node) return undefined;
    const anyOf = node.oneOf;
    const isExclusive =
      anyOf.length <= MAX_BRANCHES &&
      anyOf.every((a, i) => anyOf.slice(i + 1).every((b) => areDisjoint(a, b, refs)));
    return {
      title: "Turn `oneOf` into `anyOf`",
      effect: isExclusive ? "keeps" : "widens",
      explanation: isExclusive
        ? "No value can fit two of these branches, so both keywords mean the same."
        : "A value that fits several branches was refused; now it passes.",
      schema: replaceNode(site, replaceKeyword(node, "oneOf", { anyOf })),
    };
  },
};
