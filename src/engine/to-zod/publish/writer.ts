import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { type Definition, targetOf, typesOf } from "../../schema/normal-form.ts";
import { asObject, mapSubschemas, type Schema } from "../../schema/walk.ts";
import { rewriteForDialect, type TargetDialect, withReadableItems, wrapRef } from "./dialects.ts";
import type { AddHint, Role } from "./hints.ts";

export interface WriterOptions {
  dialect: TargetDialect;
  withHint: AddHint;
  /** Returns the `$ref` to a definition, and makes sure that the definition is written. */
  refTo: (definition: Definition) => string;
}

/** Writes a node of the normal form as JSON Schema. */
export function writeSchema(schema: Schema, options: WriterOptions, role: Role = "other"): Json {
  const { dialect, withHint } = options;
  if (!isObject(schema)) return dialect === "draft-07" || dialect === "2020-12" ? schema : asObject(schema);
  const node = withHint(schema, role);
  const listed = withReadableItems(node);
  const json = mapSubschemas(
    dialect === "2020-12" || listed.prefixItems === undefined ? listed : node,
    (child, [keyword]) => {
      if (typeof child === "boolean" && keyword === "additionalProperties") return child;
      // The client of SDK 1.x rejects a whole tool list over one boolean property, and agents misread it.
      const subschema = keyword === "properties" ? asObject(child) : child;
      return writeSchema(subschema, options, roleOfChild(role, keyword as string));
    },
  );

  const target = targetOf(node);
  if (target) json.$ref = options.refTo(target);
  if (dialect === "2020-12") return json;
  return rewriteForDialect(constrainsBesideRef(node) ? wrapRef(json) : json, node, dialect);
}

function roleOfChild(parent: Role, keyword: string): Role {
  if (keyword === "properties") return parent === "arguments" ? "argument" : "member";
  if (keyword === "items") return "member";
  if (parent === "arguments" && keyword === "allOf") return parent;
  if (keyword !== "anyOf" && keyword !== "oneOf") return "other";
  return parent === "arguments" ? parent : "member";
}

/** Older drafts ignore the keywords next to a `$ref`. That does no harm to a description, or to a hint. */
export function constrainsBesideRef(node: JsonObject): boolean {
  if (!targetOf(node)) return false;
  const isTypeImplied =
    node.type === undefined || typesOf(targetOf(node)?.schema ?? true)?.join() === node.type;
  return !isTypeImplied || constraintsOf(omit(node, "$ref", "type")).length > 0;
}
