import { isObject, type JsonObject, jsonEqual, omit } from "../../json/value.ts";
import { definitionAt, holdsDefinitions } from "../../schema/definitions.ts";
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
  propose({ node, refs, refCounts }) {
    if (typeof node.$ref !== "string") return undefined;
    const content = inlined(node, refs);
    if (typeof content === "string") return content;
    const { pointer = "" } = refs.resolve(node) ?? {};
    const isMoved = refCounts.get(pointer) === 1 && definitionAt(pointer) === pointer;
    return {
      title: `Inline ${code(node.$ref)}`,
      explanation: "No client then has to follow the `$ref`. Remove any definition that is left unused.",
      node: content,
      keepsRefTargets: true,
      isCopy: !isMoved && JSON.stringify(content).length > JSON.stringify(node).length,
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
      throw new CannotInline(
        `Inlined, this would be over ${MAX_NODES} subschemas long. Split the tool, or take this value as JSON text.`,
      );
    if (node !== refs.root && ADDRESSING.some((keyword) => typeof node[keyword] === "string")) {
      throw new CannotInline(
        "A subschema with an `$id` or an anchor cannot be inlined. Remove that keyword, and refer to it by its pointer.",
      );
    }
    const own = mapSubschemas(node, (child, [keyword]) =>
      holdsDefinitions(keyword) ? structuredClone(child) : expand(child),
    );
    if (typeof node.$ref !== "string") return own;

    const target = refs.resolve(node)?.schema;
    if (target === undefined)
      throw new CannotInline(`Write the missing definition ${code(node.$ref)} in place of the \`$ref\`.`);
    if (open.has(target) || target === refs.root) {
      throw new CannotInline(
        `${code(node.$ref)} is recursive, so it cannot be inlined. Write out a fixed number of levels, or take a flat list whose items name their parent.`,
      );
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
      `Remove ${code(extra[0] as string)} or move it into the definition: beside a \`$ref\`, ${refs.dialect} ignores it.`,
    );
  }
  return replaceKeyword(parent, "$ref", {
    allOf: [content, ...(Array.isArray(parent.allOf) ? parent.allOf : [])],
  });
}
