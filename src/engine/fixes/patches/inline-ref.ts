import { isObject, type JsonObject, jsonEqual, omit } from "../../json/value.ts";
import { ignoresRefSiblings } from "../../schema/dialect.ts";
import { keywordsWhere } from "../../schema/keywords.ts";
import type { RefResolver } from "../../schema/refs.ts";
import { declaredTypes, derivedTypes } from "../../schema/types.ts";
import { asObject, mapSubschemas, type Schema } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { constraintKeywords, type Patch, replaceKeyword } from "../patch.ts";

export const inlineRef: Patch = {
  summary: "Writes a definition in place of its `$ref`, unless it is recursive or has over 1,000 subschemas.",
  effects: ["keeps"],
  propose({ node, refs }) {
    if (!isObject(node) || typeof node.$ref !== "string") return undefined;
    const content = inlined(node, refs);
    if (typeof content === "string") return content;
    return {
      title: `Inline ${code(node.$ref)}`,
      effect: "keeps",
      explanation: "The definition is written in place, so no client has to follow a `$ref`.",
      node: content,
      keepsRefTargets: true,
    };
  },
};

/** The most subschemas that one inlining may produce. */
const MAX_NODES = 1000;

/** Keywords that give a subschema an address, which a copy would repeat or change. */
const ADDRESSING = [
  ...keywordsWhere(({ role }, name) => role === "address" && name !== "$schema"),
  "$dynamicRef",
  "$recursiveRef",
];

class CannotInline extends Error {}

/** Inlines every `$ref` in and below the node. Returns the reason as a string if that is impossible. */
export function inlined(start: JsonObject, refs: RefResolver): JsonObject | string {
  const open = new Set<Schema>();
  let written = 0;

  const expand = (node: Schema): Schema => {
    if (!isObject(node)) return node;
    if (++written > MAX_NODES)
      throw new CannotInline(`Inlined, this would be over ${MAX_NODES} subschemas long.`);
    if (node !== refs.root && ADDRESSING.some((keyword) => typeof node[keyword] === "string")) {
      throw new CannotInline(
        "A subschema with an `$id` or an anchor cannot be copied without changing references.",
      );
    }
    const holdsDefinitions = (keyword: unknown): boolean => keyword === "$defs" || keyword === "definitions";
    const own = mapSubschemas(node, (child, [keyword]) =>
      holdsDefinitions(keyword) ? structuredClone(child) : expand(child),
    );
    if (typeof node.$ref !== "string") return own;

    const target = refs.resolve(node)?.schema;
    if (target === undefined)
      throw new CannotInline(`Only the author can supply ${code(node.$ref)}, which is missing.`);
    if (open.has(target) || target === refs.root) {
      throw new CannotInline(`${code(node.$ref)} is recursive, so it cannot be inlined.`);
    }
    open.add(target);
    const content = asObject(expand(target));
    open.delete(target);
    return merge(own, content, derivedTypes(target, refs), refs);
  };

  try {
    return asObject(expand(start));
  } catch (error) {
    if (error instanceof CannotInline) return error.message;
    throw error;
  }
}

function merge(
  parent: JsonObject,
  content: JsonObject,
  types: string[] | undefined,
  refs: RefResolver,
): JsonObject {
  const isHint = (keyword: string): boolean =>
    keyword === "type" && jsonEqual(declaredTypes(parent)?.toSorted(), types?.toSorted());
  const extra = constraintKeywords(parent).filter((keyword) => keyword !== "$ref" && !isHint(keyword));
  if (extra.length === 0) {
    // Annotations next to the `$ref` win, because they are more specific.
    const own = Object.keys(parent).filter((keyword) => keyword !== "type" && keyword !== "$ref");
    const hintWouldWiden = content.nullable === true && content.type === undefined;
    return replaceKeyword(hintWouldWiden ? omit(parent, "type") : parent, "$ref", omit(content, ...own));
  }
  if (ignoresRefSiblings(refs.dialect)) {
    throw new CannotInline(
      `Only the author can know if ${code(extra[0] as string)} beside the \`$ref\` is meant, since ${refs.dialect} ignores it.`,
    );
  }
  return replaceKeyword(parent, "$ref", {
    allOf: [content, ...(Array.isArray(parent.allOf) ? parent.allOf : [])],
  });
}
