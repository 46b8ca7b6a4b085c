import { joinPointer } from "../../../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, omit } from "../../../json/value.ts";
import { DANGLING_REF } from "../../../rules/common-examples.ts";
import { refsOf } from "../../../schema/refs.ts";
import type { ViewDraft } from "../../drafts.ts";
import type { ClientRule } from "../../stage.ts";
import { changeItems, changeMembers } from "../../steps/sharing.ts";

/** Inlining can grow a schema exponentially, so stop at this many objects. No provider accepts so many. */
const MAX_OBJECTS = 200_000;

function inlined(root: JsonObject, view: ViewDraft): JsonObject | undefined {
  const table = root.definitions ? "definitions" : "$defs";
  const definitions = isObject(root[table]) ? root[table] : {};
  const open = new Set<string>();
  const reported = new Set<string>();
  let path: (string | number)[] = [];
  let objects = 0;

  const reportCut = ($ref: string): void => {
    const pointer = joinPointer("", ...path);
    if (reported.has(pointer)) return;
    reported.add(pointer);
    const isRecursive = open.has($ref);
    const hasTarget = refsOf(view.tool.inputSchema).resolve({ $ref }) !== undefined;
    const why = isRecursive ? "is recursive" : hasTarget ? "is not to a definition" : "has no target";
    view.report((at) => `tells the model only that ${at} is an object, because its \`$ref\` ${why}`, {
      harm: isRecursive ? "model-told-less" : "model-misled",
      cause: isRecursive ? undefined : hasTarget ? "ref-into-properties" : "dangling-ref",
      pointer,
    });
  };
  const below = (value: Json, key: string | number): Json => {
    if (typeof value !== "object" || value === null) return value;
    path.push(key);
    const result = Array.isArray(value) ? changeItems(value, below) : expand(value);
    path.pop();
    return result;
  };
  const expand = (given: JsonObject): JsonObject => {
    if (++objects > MAX_OBJECTS) return given;
    const node = changeMembers(given, below);
    const { $ref } = node;
    if (typeof $ref !== "string") return node;
    const name = /^#\/(?:definitions|\$defs)\/(.+)$/.exec($ref)?.[1];
    const target = $ref === "#" ? root : name && getOwn(definitions, name);
    if (!target || open.has($ref)) {
      reportCut($ref);
      return { ...omit(node, "$ref"), type: "object" };
    }
    const parentPath = path;
    path = name ? [table, name] : [];
    open.add($ref);
    const members = isObject(target) ? expand(target) : {};
    open.delete($ref);
    path = parentPath;
    return { ...omit(node, "$ref"), ...members };
  };

  const result = omit(expand(omit(root, "definitions", "$defs")), "definitions", "$defs");
  return objects > MAX_OBJECTS ? undefined : result;
}

export const refsInlined: ClientRule = {
  id: "mastra/google-refs-inlined",
  cause: "unfollowed-ref",
  harm: "request-refused",
  title: "`$ref`s are inlined, or become objects",
  summary:
    'A `$ref` to the root or to a definition is inlined. One that is recursive, dangles or points anywhere else becomes `type: "object"`.',
  advice:
    "Point each `$ref` at an entry of `$defs`, or write its target in place. Describe a recursive value in words.",
  examples: DANGLING_REF,
  tool(schema, view) {
    if (refsOf(view.tool.inputSchema).references.length === 0) return undefined;
    // Earlier rules may have dropped every `$ref`.
    if (!JSON.stringify(schema).includes('"$ref"')) return undefined;
    view.note("writes the definitions in place of the `$ref`s");
    return (
      inlined(schema, view) ??
      view.block(`this tool grows past ${MAX_OBJECTS} objects as it is inlined`, { cause: "ref-explosion" })
    );
  },
};
