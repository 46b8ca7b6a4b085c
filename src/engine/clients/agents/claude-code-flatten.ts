/** How Claude Code turns a root `oneOf`, `anyOf` or `allOf` into one object. It looks only one level down. */

import { joinPointer } from "../../json/pointer.ts";
import { filterKeys, getOwn, isObject, type Json, type JsonObject, listOf } from "../../json/value.ts";
import { groupBy, uniqueBy } from "../../lists.ts";
import { refsOf } from "../../schema/refs.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../../schema/walk.ts";
import { code, codeList } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import { requiredByAll } from "../keywords.ts";
import { VALID_KEY } from "../rejections.ts";
import { partsOf, reachable } from "../steps/branches.ts";

const KEPT_KEYWORDS = ["$defs", "definitions", "$schema", "additionalProperties", "description", "title"];

/** The root or one of its branches. */
interface Part {
  schema: Json;
  pointer: string;
}

/** A branch that is a `$ref` to a definition is replaced by it. The name is not unescaped. */
function branchesOf(root: JsonObject, keyword: string): Part[] {
  return listOf(root[keyword]).map((schema, index) => {
    const ref = isObject(schema) && typeof schema.$ref === "string" ? schema.$ref : "";
    const [, table = "", name = ""] = /^#\/(\$defs|definitions)\/([^/]+)$/.exec(ref) ?? [];
    const target = isObject(root[table]) ? getOwn(root[table], name) : undefined;
    return isObject(target)
      ? { schema: target, pointer: joinPointer("", table, name) }
      : { schema, pointer: joinPointer("", keyword, index) };
  });
}

function declarationsIn(parts: Part[]): (Part & { name: string })[] {
  return parts.flatMap(({ schema, pointer }) =>
    Object.entries(propertiesOf(schema))
      .filter(([name, property]) => VALID_KEY.test(name) && isObject(property))
      .map(([name, property]) => ({
        name,
        schema: property,
        pointer: joinPointer(pointer, "properties", name),
      })),
  );
}

const isString = ({ schema }: Part): boolean => isObject(schema) && schema.type === "string";

/** The sentence that goes before the tool's description, in the client's words. */
function constraintOf(root: JsonObject): string {
  const keyword = COMBINATORS.find((each) => root[each] !== undefined) as string;
  const origin = `(flattened from a JSON Schema ${keyword})`;
  if (keyword === "allOf") return `Input constraint: all listed parameters apply together ${origin}.`;
  const groups = branchesOf(root, keyword).flatMap(({ schema }) => {
    const required = isObject(schema) ? listOf(schema.required) : [];
    const isNames = required.length > 0 && required.length === requiredOf(schema).length;
    const names = isNames ? required : Object.keys(propertiesOf(schema));
    return names.length > 0 ? `(${names.join(", ")})` : [];
  });
  const choice =
    groups.length > 0
      ? `: ${[...new Set(groups)].join(" or ")}`
      : ` the documented parameter groups ${origin}`;
  return `Input constraint: Provide parameters for ${keyword === "oneOf" ? "exactly" : "at least"} one of${choice}.`;
}

/** The names of all the arguments that the root declares, through `$ref` and combinators of any depth. */
function argumentNames(root: JsonObject): string[] {
  const nodes = reachable(root, (node) => [refsOf(root).resolve(node)?.schema ?? null, ...partsOf(node)]);
  return [...new Set(nodes.flatMap((node) => Object.keys(propertiesOf(node))))];
}

export function flatten(root: JsonObject, view: ViewDraft): JsonObject | undefined {
  const notList = COMBINATORS.find((keyword) => root[keyword] !== undefined && !Array.isArray(root[keyword]));
  if (notList) return view.block(`its root ${code(notList)} is not a list`, { cause: "invalid-keyword" });
  const anyOf = branchesOf(root, "anyOf");
  const oneOf = branchesOf(root, "oneOf");
  const allOf = branchesOf(root, "allOf");

  // The root's own declaration wins, then those of the alternatives together, then the first under `allOf`.
  const properties = new Map<string, Json>();
  const ranks = [[{ schema: root, pointer: "" }], [...anyOf, ...oneOf], ...allOf.map((part) => [part])];
  for (const parts of ranks) {
    for (const [name, declarations] of groupBy(declarationsIn(parts), ({ name }) => name)) {
      if (properties.has(name)) continue;
      const distinct = uniqueBy(declarations, ({ schema }) => JSON.stringify(schema));
      const variants = [...distinct.filter(isString), ...distinct.filter((each) => !isString(each))];
      const first = variants[0] as Part;
      const at = joinPointer("/properties", name);
      view.moved.set(at, first.pointer);
      properties.set(
        name,
        variants.length === 1 ? first.schema : { anyOf: variants.map(({ schema }) => schema) },
      );
      if (variants.length === 1) continue;
      for (const [index, { pointer }] of variants.entries()) view.moved.set(`${at}/anyOf/${index}`, pointer);
    }
  }
  const required = new Set([
    ...requiredOf(root),
    ...allOf.flatMap(({ schema }) => requiredOf(schema)),
    ...[anyOf, oneOf].flatMap((branches) => requiredByAll(branches.map(({ schema }) => schema))),
  ]);

  const lost = argumentNames(root).filter((name) => !properties.has(name));
  const merges = "merges the branches at the root into one object";
  if (lost.length > 0) view.report(`${merges}, and leaves out ${codeList(lost)}`, { harm: "model-misled" });
  else view.report(merges, { harm: "model-told-less" });
  view.description = [constraintOf(root), view.description].filter(Boolean).join("\n\n");
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: [...required].filter((name) => properties.has(name)),
    additionalProperties: true,
    ...filterKeys(root, (keyword) => KEPT_KEYWORDS.includes(keyword)),
  };
}
