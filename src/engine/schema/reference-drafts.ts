import {
  type Draft,
  draft04,
  draft06,
  draft07,
  draft2019,
  draft2020,
  extendDraft,
  type JsonError,
  type Keyword,
  type SchemaNode,
  settings,
} from "json-schema-library";
import { isObject } from "../json/value.ts";
import { rememberingRefs } from "./remembered-refs.ts";

/** Stands where a `$ref` dangles. Its value is told each place in the data that reached it. */
export const DANGLING_KEYWORD = "x-wiretype-dangling";
export type DanglingListener = (dataPointer: string) => void;

// The library exempts `_id` from `additionalProperties`; the specification does not.
settings.propertyBlacklist = [];

const danglingKeyword: Keyword = {
  id: DANGLING_KEYWORD,
  keyword: DANGLING_KEYWORD,
  addValidate: (node) => DANGLING_KEYWORD in node.schema,
  validate: ({ node, data, pointer }) => {
    (node.schema[DANGLING_KEYWORD] as DanglingListener)(pointer);
    return node.createError("ref-error", { pointer, schema: node.schema, value: data });
  },
};

/** The library's own table inherits from Object, so it trips over `constructor` and `__proto__`. */
function parseProperties(node: SchemaNode): undefined {
  const { schema, evaluationPath, schemaLocation } = node;
  if (!isObject(schema.properties)) return;
  const properties: Record<string, SchemaNode> = Object.create(null);
  for (const [name, child] of Object.entries(schema.properties)) {
    const step = `/properties/${name}`;
    properties[name] = node.compileSchema(child as object, evaluationPath + step, schemaLocation + step);
  }
  node.properties = properties;
}

/** The library takes a maximum of 0 for none. */
const validateMaximum: Keyword["validate"] = ({ node, data, pointer }) => {
  const { schema } = node;
  const { maximum, exclusiveMaximum } = schema;
  if (typeof data !== "number" || data < maximum || (data === maximum && exclusiveMaximum !== true)) return;
  return node.createError("maximum-error", { maximum, length: data, value: data, pointer, schema });
};

/**
 * The library calls a root without `$id` "#", and its children "", so it takes each child for a new document.
 * Their pointers then shadow the root's, and `#` or `#/properties/a` leads to the wrong subschema.
 */
function withStableRootId(keyword: Keyword): Keyword {
  return {
    ...keyword,
    parse(node) {
      const errors = keyword.parse?.(node);
      if (!node.parent && (node.$id ?? "#") === "#") node.$id = "";
      return errors;
    },
  };
}

function adapt(draft: Draft): Draft {
  const keyword = (name: string): Keyword =>
    draft.keywords.find((known) => known.keyword === name) as Keyword;
  // The library's messages serialise whole schemas, which costs more than the validation. Ours are worded on demand.
  const errors = Object.fromEntries(
    Object.keys(draft.errors).map((code) => [
      code,
      (data: JsonError["data"]): JsonError => ({ type: "error", code, message: "", data }),
    ]),
  );
  return extendDraft(draft, {
    errors,
    keywords: [
      danglingKeyword,
      { ...keyword("properties"), parse: parseProperties },
      { ...keyword("maximum"), validate: validateMaximum },
      rememberingRefs(withStableRootId(keyword("$ref"))),
    ],
  });
}

export const REFERENCE_DRAFTS: Draft[] = [draft04, draft06, draft07, draft2019, draft2020].map(adapt);
