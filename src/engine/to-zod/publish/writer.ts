import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { type Definition, targetOf, typesOf } from "../../schema/normal-form.ts";
import { asObject, mapSubschemas, type Schema } from "../../schema/walk.ts";
import type { TypeHints } from "../options.ts";
import { respell, type Target, wrapRef } from "./targets.ts";

export interface WriterOptions {
  target: Target;
  typeHints: TypeHints;
  /** Gives the `$ref` that leads to a definition, and sees to it that the definition is written. */
  addressOf: (definition: Definition) => string;
}

/** Writes a node of the normal form as JSON Schema. `hinted` asks for a type hint on the node itself. */
export function writeSchema(schema: Schema, options: WriterOptions, hinted = false): Json {
  if (!isObject(schema))
    return options.target === "draft-07" || options.target === "2020-12" ? schema : asObject(schema);
  const hint = hinted ? hintFor(schema, options.typeHints) : undefined;
  // Where no one type follows, each branch says its own.
  const hintBranches = hinted && typeof (schema.type ?? hint) !== "string";
  const written = mapSubschemas(schema, (child, [keyword]) => {
    const isBranch = keyword === "anyOf" || keyword === "oneOf";
    if (typeof child === "boolean" && keyword === "additionalProperties") return child;
    return writeSchema(child, options, keyword === "properties" || (isBranch && hintBranches));
  });
  const json = hint === undefined ? written : { type: hint, ...written };

  const target = targetOf(schema);
  if (target) json.$ref = options.addressOf(target);
  if (options.target === "2020-12") return json;
  // Older drafts ignore what stands beside a `$ref`. That does no harm to a hint or a description.
  return respell(target && constraintsOf(schema).length > 1 ? wrapRef(json) : json, options.target);
}

function hintFor(node: JsonObject, typeHints: TypeHints): Json | undefined {
  if (typeHints === "none" || node.type !== undefined) return undefined;
  const types = typesOf(node) ?? [];
  if (types.length === 1) return types[0];
  return typeHints === "arrays" && types.length > 1 ? types : undefined;
}
