import { isObject, type JsonObject, omit } from "../json/value.ts";
import { constraintsOf } from "../schema/keywords.ts";
import { type SchemaProblem, targetOf, typesOf } from "../schema/normal-form.ts";
import { readSchema } from "../schema/reader.ts";
import { isSchema, type Schema } from "../schema/walk.ts";
import { ToZodError } from "./error.ts";
import type { ToZodOptions, ToZodWarning } from "./options.ts";

/** The normal form of a whole schema. A root that only accepts objects says `type: "object"`, as MCP demands. */
export function readRoot(source: unknown, options: ToZodOptions): Schema {
  if (!isSchema(source as Schema)) throw new ToZodError("", "is neither an object nor a boolean");
  const { root, problems } = readSchema(source as Schema, options);
  for (const problem of problems) {
    const warning = warningFor(problem, options);
    options.onWarning?.(warning);
  }
  return options.tool || rootTypes(root)?.join() === "object" ? objectRoot(root) : root;
}

/** Converts a schema problem to a warning, or throws if the options do not allow it. */
function warningFor({ kind, pointer, predicate }: SchemaProblem, options: ToZodOptions): ToZodWarning {
  if (kind === "one-of-as-any-of") {
    return {
      kind: "one-of",
      pointer,
      message: "`oneOf` is read as `anyOf`, so a value may match several branches.",
    };
  }
  if (kind === "unevaluated") {
    const message = `This subschema ${predicate}, which zod cannot express, so the reference validator checks it.`;
    return { kind: "reference-validator", pointer, message };
  }
  if (kind !== "dangling-ref") throw new ToZodError(pointer, predicate);
  if (options.danglingRefs !== "any") {
    throw new ToZodError(
      pointer,
      `${predicate}; set dangling references to \`any\` to read it as "anything"`,
    );
  }
  return { kind, pointer, message: `This subschema ${predicate}; it is read as "anything".` };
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
