import "@hyperjump/json-schema/draft-04";
import "@hyperjump/json-schema/draft-06";
import "@hyperjump/json-schema/draft-07";
import "@hyperjump/json-schema/draft-2019-09";
import {
  registerSchema,
  setShouldValidateSchema,
  unregisterSchema,
  validate,
} from "@hyperjump/json-schema/draft-2020-12";
import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { DIALECT_URIS, type Dialect, ignoresRefSiblings } from "../dialect.ts";
import { mapSubschemas, type Schema } from "../walk.ts";

// Random schemas have an `enum` with a repeated value, and the like.
setShouldValidateSchema(false);

const ADDRESS = "https://example.com/root";

/** For tests: the verdicts of @hyperjump/json-schema, which shares no code with the engine. */
export async function oracleFor(schema: JsonObject, dialect: Dialect): Promise<(value: Json) => boolean> {
  const root = rewrite(schema, dialect) as JsonObject;
  // It drops everything beside an old `$ref`, definitions too, before anything can point at them.
  const isBareRef = root.$ref !== undefined && ignoresRefSiblings(dialect);
  const usable = isBareRef
    ? { allOf: [{ $ref: root.$ref ?? null }], definitions: root.definitions ?? {} }
    : root;
  registerSchema(usable, ADDRESS, DIALECT_URIS[dialect].replace(/#$/, ""));
  try {
    const validator = await validate(ADDRESS);
    return (value) => validator(value).valid;
  } finally {
    unregisterSchema(ADDRESS);
  }
}

function rewrite(schema: Schema, dialect: Dialect): Json {
  if (!isObject(schema)) return schema;
  const { nullable, ...node } = mapSubschemas(schema, (child) => rewrite(child, dialect));
  // `nullable` is OpenAPI's, and in no dialect.
  if (nullable === true && node.type) node.type = [...new Set([node.type, "null"].flat())];
  if (dialect !== "2019-09" || node.contains === undefined) return node;
  // It lets `contains` evaluate items, which `unevaluatedItems` considers only since 2020-12.
  const rest = omit(node, "contains", "minContains", "maxContains");
  const hidden = { not: { not: omit(node, ...Object.keys(rest)) } };
  return { ...rest, allOf: [...(Array.isArray(node.allOf) ? node.allOf : []), hidden] };
}
