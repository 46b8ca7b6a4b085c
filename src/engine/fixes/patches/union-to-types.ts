import {
  filterKeys,
  isObject,
  type Json,
  type JsonObject,
  type JsonType,
  jsonTypeOf,
  omit,
} from "../../json/value.ts";
import type { RefResolver } from "../../schema/refs.ts";
import { allowsType, declaredTypes, listedValues } from "../../schema/types.ts";
import { constraintKeywords, type Patch, replaceKeyword } from "../patch.ts";
import { withNotes } from "./describe-keyword.ts";
import { inlined } from "./inline-ref.ts";
import { appliesTo } from "./types-to-union.ts";

interface Branch {
  node: JsonObject;
  types: JsonType[];
  values: Json[] | undefined;
  /** Its keywords that apply to only one type. */
  limits: string[];
}

/** Reads a branch, flattening a nested `anyOf`. Undefined if a branch has more than types and their constraints. */
function readBranch(given: Json, refs: RefResolver, mayNest: boolean): Branch[] | undefined {
  const node = isObject(given) && given.$ref !== undefined ? inlined(given, refs) : given;
  if (!isObject(node)) return undefined;
  const constraints = constraintKeywords(node);
  if (mayNest && constraints.join() === "anyOf") return readBranches(node.anyOf, refs, true);
  const values = listedValues(node);
  const types = declaredTypes(node) ?? values?.map(jsonTypeOf);
  if (!types || ("const" in node && "enum" in node)) return undefined;
  const limits = constraints.filter((keyword) => !["type", "nullable", "enum", "const"].includes(keyword));
  if (!limits.every((keyword) => types.some((type) => appliesTo(keyword, type)))) return undefined;
  return [{ node, types: [...new Set(types)], values, limits }];
}

function readBranches(list: Json | undefined, refs: RefResolver, mayNest: boolean): Branch[] | undefined {
  const read = Array.isArray(list) ? list.map((branch) => readBranch(branch, refs, mayNest)) : [undefined];
  return read.includes(undefined) ? undefined : (read as Branch[][]).flat();
}

const overlap = (a: Branch, b: Branch): boolean =>
  a.types.some((type) => allowsType(b.types, type)) || b.types.some((type) => allowsType(a.types, type));

/** Removes each `anyOf` branch that has only a type or values, if a branch with only a type already allows that type. */
function withoutCovered(branches: Branch[]): Branch[] {
  let kept = branches;
  for (const wide of branches.filter(({ values, limits }) => !values && limits.length === 0)) {
    if (!kept.includes(wide)) continue;
    // A branch with limits stays, since its limits are what tells the model which values make sense.
    const isCovered = ({ types, limits }: Branch): boolean =>
      limits.length === 0 && types.every((type) => allowsType(wide.types, type));
    kept = kept.filter((branch) => branch === wide || !isCovered(branch));
  }
  return kept;
}

/** The values that a branch allows, if they can be listed. */
function listed({ types, values }: Branch): Json[] | undefined {
  if (values || !types.every((type) => type === "null" || type === "boolean")) return values;
  return types.flatMap((type): Json[] => (type === "null" ? [null] : [true, false]));
}

/** Rewrites an `anyOf` or `oneOf` of simple types as one `type` list. */
export const unionToTypes: Patch = {
  summary: "Writes a union of plain types as a list of types.",
  effects: ["keeps"],
  propose({ node, refs }) {
    const keyword = node.oneOf ? "oneOf" : "anyOf";
    const outer = constraintKeywords(node).filter((other) => other !== keyword);
    const read = readBranches(node[keyword], refs, keyword === "anyOf");
    if (!read || read.length < 2 || outer.some((other) => other !== "type")) return undefined;
    const branches = keyword === "anyOf" ? withoutCovered(read) : read;
    if (branches.length > 7 || branches.some((a, i) => branches.slice(i + 1).some((b) => overlap(a, b))))
      return undefined;
    const types = branches.flatMap((branch) => branch.types);
    const hinted = declaredTypes(node);
    if (hinted && !types.every((type) => allowsType(hinted, type))) return undefined;

    const members: JsonObject = { type: types.length === 1 ? (types[0] as Json) : types };
    if (branches.some(({ values }) => values)) {
      const lists = branches.map(listed);
      // One `enum` would hold for the other types too.
      if (lists.includes(undefined)) return undefined;
      members.enum = (lists as Json[][]).flat();
    }
    const descriptions = [node, ...read.map((branch) => branch.node)].map(({ description }) => description);
    const texts = [...new Set(descriptions.filter((text) => typeof text === "string"))];
    const inner = Object.fromEntries(
      branches.flatMap((branch) => Object.entries(omit(branch.node, "type", "nullable", "enum", "const"))),
    );
    const merged = replaceKeyword(node, keyword, {
      ...members,
      ...filterKeys(inner, (other) => !Object.hasOwn(node, other)),
    });
    if (texts.length > 1) merged.description = texts.join(" ");
    const covered = read.flatMap((branch) => (branches.includes(branch) ? [] : (branch.values ?? [])));
    const examples = covered.map((value) => JSON.stringify(value)).join(", ");
    return {
      title: `Write the union as a list of types${examples && ", and move its listed values into the description"}`,
      explanation: "Each branch has a type of its own, so one schema with a list of types says the same.",
      node: withNotes(merged, examples ? [`such as ${examples}`] : []),
    };
  },
};
