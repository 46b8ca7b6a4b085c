import { isObject, type JsonObject, omit } from "../json/value.ts";
import { constraintsOf } from "../schema/keywords.ts";
import { targetOf, typesOf } from "../schema/normal-form.ts";
import { readSchema } from "../schema/reader.ts";
import { isSchema, type Schema } from "../schema/walk.ts";
import { ToZodError } from "./error.ts";
import type { ToZodOptions } from "./options.ts";

/** The normal form of a whole schema. A root that only accepts objects says `type: "object"`, as MCP demands. */
export function readRoot(source: unknown, options: ToZodOptions): Schema {
  if (!isSchema(source as Schema)) throw new ToZodError("", "is neither an object nor a boolean");
  const root = readSchema(source as Schema, options);
  return options.tool || rootTypes(root)?.join() === "object" ? objectRoot(root) : root;
}

/** The root, narrowed to the objects that it accepts. */
export function objectRoot(root: Schema): JsonObject {
  if (rootTypes(root)?.includes("object") === false) {
    throw new ToZodError("", "accepts no object, and a tool's arguments are always one");
  }
  const node = isObject(root) ? inlineRef(root) : {};
  return node.type === "object" ? node : Object.assign({ type: "object" }, node, { type: "object" });
}

function rootTypes(root: Schema): string[] | undefined {
  return isObject(root) && root.type === "object" ? ["object"] : typesOf(root);
}

/** Generators often make the root a bare `$ref`. Its target has the keys that clients and `.omit()` look for. */
function inlineRef(node: JsonObject): JsonObject {
  const target = targetOf(node)?.schema;
  const isBare = constraintsOf(node).every((keyword) => keyword === "$ref" || keyword === "type");
  if (!isObject(target) || !isBare || typesOf(target)?.includes("object") === false) return node;
  return inlineRef({ ...target, ...omit(node, "$ref", "type") });
}
