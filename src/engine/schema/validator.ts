import { compileSchema, type JsonError, type JsonSchema, type SchemaNode } from "json-schema-library";
import { isWithin, type Path, valueAt } from "../json/pointer.ts";
import { isObject, type Json, jsonEqual, omit } from "../json/value.ts";
import { DIALECT_URIS, type Dialect, ignoresRefSiblings } from "./dialect.ts";
import type { Issue } from "./issue.ts";
import { wordIssue } from "./issue-wording.ts";
import { compilePattern } from "./pattern.ts";
import { DANGLING_KEYWORD, type DanglingListener, REFERENCE_DRAFTS } from "./reference-drafts.ts";
import { RefResolver } from "./refs.ts";
import { declaredTypes } from "./types.ts";
import { mapSubschemas, type Schema } from "./walk.ts";

export interface Verdict {
  /** Null where a fault of the schema, such as a dangling `$ref`, prevents a verdict. */
  valid: boolean | null;
  issues: Issue[];
}

export type Validator = (value: Json) => Verdict;

/** Lenient readings of two common faults. */
export interface Leniency {
  danglingRefs?: "error" | "any";
  oneOf?: "exact" | "any";
}

interface ValidatorOptions extends Leniency {
  dialect?: Dialect;
}

/** Errors that a dangling `$ref` at or below their place may have caused. */
const INDIRECT_ERRORS = /^(ref|any-of|one-of|contains.*)-error$/;

/** The reference validator: json-schema-library with formats off. It compiles on first use and never throws. */
export function createValidator(schema: Schema, options: ValidatorOptions = {}): Validator {
  const validate = createSubschemaValidator(schema, options);
  return (value) => validate(value, "");
}

/** Validates against the subschema at a pointer, whose `$ref`s are still read in the whole schema. */
export function createSubschemaValidator(
  schema: Schema,
  options: ValidatorOptions = {},
): (value: Json, pointer: string) => Verdict {
  let node: SchemaNode | undefined;
  let dangling: string[] = [];
  const compile = (): SchemaNode => {
    const refs = new RefResolver(schema, options.dialect);
    const prepared = prepare(schema, refs, options, (pointer) => dangling.push(pointer));
    const draft = DIALECT_URIS[refs.dialect];
    return compileSchema(prepared, { drafts: REFERENCE_DRAFTS, draft, formatAssertion: false });
  };
  const isCertain = ({ code, data }: JsonError): boolean =>
    !INDIRECT_ERRORS.test(String(code)) || !dangling.some((pointer) => isWithin(pointer, data.pointer));

  return (value, pointer) => {
    dangling = [];
    try {
      node ??= compile();
      const target =
        pointer === "" ? node : node.compileSchema(valueAt(node.schema, pointer) as JsonSchema, "#/$at");
      const { errors } = target.validate(value);
      if (errors.length === 0) return { valid: true, issues: [] };
      const certain = errors.filter(isCertain);
      const issues = (certain.length > 0 ? certain : errors).map((error) => ({
        path: pathIn(value, error.data.pointer.slice(1)),
        message: wordIssue(certain.length > 0 ? String(error.code) : "ref-error", error.data),
      }));
      return { valid: certain.length > 0 ? false : null, issues };
    } catch (error) {
      const reason =
        error instanceof RangeError
          ? "its `$ref`s go round in a circle, or too deep"
          : "the schema is malformed";
      return { valid: null, issues: [{ path: [], message: `cannot be checked: ${reason}` }] };
    }
  };
}

/** Respells what the library would misread. */
function prepare(
  schema: Schema,
  refs: RefResolver,
  leniency: Leniency,
  onDangling: DanglingListener,
): JsonSchema | boolean {
  if (!isObject(schema)) return schema;
  let node: JsonSchema = mapSubschemas(schema, (child) => prepare(child, refs, leniency, onDangling) as Json);
  if (schema.nullable === true && schema.type !== undefined) node.type = declaredTypes(schema);
  if (typeof schema.pattern === "string") node.regexFlags = compilePattern(schema.pattern)?.flags;
  // An empty table would switch `additionalProperties: false` off.
  if (jsonEqual(schema.patternProperties, {})) node = omit(node, "patternProperties");
  // A boolean would switch `minContains` and `maxContains` off.
  if (typeof schema.contains === "boolean") node.contains = schema.contains ? {} : { not: {} };
  // The one keyword beside a `$ref` that the library does not ignore in the older drafts.
  if (typeof schema.$ref === "string" && ignoresRefSiblings(refs.dialect)) node = omit(node, "if");
  if (leniency.oneOf === "any" && Array.isArray(schema.oneOf)) {
    node = { ...omit(node, "oneOf"), allOf: [...(node.allOf ?? []), { anyOf: node.oneOf }] };
  }
  if (typeof schema.$ref === "string" && !refs.resolve(schema)) {
    node = omit(node, "$ref");
    if (leniency.danglingRefs !== "any") node[DANGLING_KEYWORD] = onDangling;
  }
  return node;
}

/** The library leaves "/" in keys unescaped, so its pointers are read against the value. */
function pathIn(value: Json | undefined, pointer: string): Path {
  if (pointer === "") return [];
  const keys = isObject(value) ? Object.keys(value) : [];
  const key =
    keys.filter((name) => isWithin(pointer, `/${name}`)).sort((a, b) => b.length - a.length)[0] ??
    (pointer.split("/")[1] as string);
  const rest = pointer.slice(key.length + 1);
  if (Array.isArray(value)) return [Number(key), ...pathIn(value[Number(key)], rest)];
  return [key, ...pathIn(isObject(value) ? value[key] : undefined, rest)];
}
