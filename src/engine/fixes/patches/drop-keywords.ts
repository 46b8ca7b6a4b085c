import { type Json, jsonEqual, mapValues, omit } from "../../json/value.ts";
import { KEYWORDS, UNEVALUATED } from "../../schema/keywords.ts";
import { isBlank } from "../../schema/walk.ts";
import { codeList } from "../../text.ts";
import type { Patch } from "../patch.ts";

const IS_NO_OP: Record<string, (value: Json) => boolean> = {
  additionalProperties: isBlank,
  propertyNames: (value) => isBlank(value) || jsonEqual(value, { type: "string" }),
  uniqueItems: (value) => value === false,
  nullable: (value) => value === false,
};

export const dropIdleKeywords: Patch = {
  summary: "Removes keywords that have no effect, such as `uniqueItems: false`.",
  effects: ["keeps"],
  propose({ node, keywords }) {
    if (UNEVALUATED.some((keyword) => keywords.has(keyword))) return undefined;
    const noOps = Object.keys(IS_NO_OP).filter((keyword) => IS_NO_OP[keyword]?.(node[keyword] ?? null));
    if (noOps.length === 0) return undefined;
    return {
      title: `Remove ${codeList(noOps)}`,
      explanation: "With this value it has no effect.",
      node: omit(node, ...noOps),
    };
  },
};

export const dropNullDefault: Patch = {
  summary: "Removes `default: null`.",
  effects: ["keeps"],
  propose({ node }) {
    if (node.default !== null) return undefined;
    return {
      title: "Remove `default: null`",
      explanation: "It only says that the value may be left out, and that stays true.",
      node: omit(node, "default"),
    };
  },
};

/** Some serialisers write null for a field that is not set, and PHP writes `[]` for an empty map. */
export const unsetKeywords: Patch = {
  summary: "Removes keywords that are null, and writes `{}` for a `[]` that stands for an empty map.",
  effects: ["keeps"],
  propose({ node }) {
    const isUnset = (keyword: string): boolean =>
      node[keyword] === null && KEYWORDS.has(keyword) && keyword !== "default" && keyword !== "const";
    const isEmptyMap = (keyword: string): boolean =>
      KEYWORDS.get(keyword)?.holds === "named" && jsonEqual(node[keyword], []);
    const empty = Object.keys(node).filter((keyword) => isUnset(keyword) || isEmptyMap(keyword));
    if (empty.length === 0) return undefined;
    return {
      title: `Fix the empty ${codeList(empty)}`,
      explanation: "A keyword that is not set is left out, and an empty map is `{}`.",
      node: mapValues(omit(node, ...empty.filter(isUnset)), (value, keyword) =>
        isEmptyMap(keyword) ? {} : value,
      ),
    };
  },
};
