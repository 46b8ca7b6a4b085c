import { getOrCreate, memoize } from "../../cache/memoize.ts";
import { joinPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, listOf } from "../../json/value.ts";
import { isBasic } from "../../schema/basic.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";
import { metaErrors } from "../../schema/meta.ts";
import { refsOf } from "../../schema/refs.ts";
import { isJsonType } from "../../schema/types.ts";
import { code } from "../../text.ts";
import { keywordSet } from "../keywords.ts";

/** The dialect of one of Ajv's classes. A class reads every schema in its dialect, whatever `$schema` says. */
export type AjvBuild = "draft-07" | "2019-09" | "2020-12";

/** From keywords to the JavaScript types that their values may have; none listed means any. */
function table(...rows: [keywords: string, types: string][]): [string, string[]][] {
  return rows.flatMap(([keywords, types]) =>
    keywords.split(" ").map((keyword): [string, string[]] => [keyword, types.split(" ").filter(Boolean)]),
  );
}

const COMMON = table(
  ["$comment id const", ""],
  ["$ref format pattern", "string"],
  ["type", "string array"],
  ["nullable uniqueItems", "boolean"],
  ["enum anyOf oneOf allOf required", "array"],
  ["not if then else contains propertyNames", "object boolean"],
  ["additionalProperties", "boolean object"],
  ["dependencies properties patternProperties", "object"],
  ["maximum minimum exclusiveMaximum exclusiveMinimum multipleOf", "number"],
  ["maxLength minLength maxItems minItems maxProperties minProperties", "number"],
);
const OLD_TUPLES = table(["additionalItems", "boolean object"], ["items", "object array boolean"]);
const SINCE_2019 = table(
  ["$dynamicAnchor $dynamicRef $recursiveRef", "string"],
  ["$recursiveAnchor", "boolean"],
  ["maxContains minContains", "number"],
  ["dependentRequired dependentSchemas", "object"],
  ["unevaluatedItems unevaluatedProperties", "boolean object"],
);

/** For each Ajv build, the keywords that it validates, and the JavaScript types that their values may have. */
export const KEYWORD_TYPES: Record<AjvBuild, ReadonlyMap<string, string[]>> = {
  "draft-07": new Map([...COMMON, ...OLD_TUPLES]),
  "2019-09": new Map([...COMMON, ...OLD_TUPLES, ...SINCE_2019]),
  "2020-12": new Map([
    ...COMMON,
    ...SINCE_2019,
    ...table(["prefixItems", "array"], ["items", "object boolean"]),
  ]),
};

/** True for a schema with nothing to validate. Ajv skips it, and any `anyOf` or `if` that then cannot fail. */
export function isAlwaysValid(schema: Json | undefined, build: AjvBuild): boolean {
  if (!isObject(schema)) return schema !== false && schema !== null;
  return !Object.keys(schema).some((keyword) => KEYWORD_TYPES[build].has(keyword));
}

/** True for the addresses under which a build knows its own meta-schema. */
function isMetaSchema(address: string, build: AjvBuild): boolean {
  const bare = (uri: string): string => uri.replace(/#$/, "");
  return [DIALECT_URIS[build], "http://json-schema.org/schema"].map(bare).includes(bare(address));
}

/** Why Ajv cannot compile a schema. */
export interface CompileError {
  pointer: string;
  /** A noun phrase: "a `$ref` with no target". */
  reason: string;
  /** The message that Ajv throws. */
  thrown: string;
  cause: "dangling-ref" | "invalid-pattern" | "invalid-keyword" | "dialect" | "tuple";
}

/** Whether Ajv compiles the subschemas under a keyword. It skips those that cannot change the result. */
function isApplied(keyword: string, node: JsonObject, build: AjvBuild): boolean {
  const acceptsAll = (schema: Json | undefined): boolean => isAlwaysValid(schema, build);
  if (keyword === "anyOf") return build !== "draft-07" || !listOf(node.anyOf).some(acceptsAll);
  if (keyword === "if") return !acceptsAll(node.then) || !acceptsAll(node.else);
  if (keyword === "then" || keyword === "else") return node.if !== undefined;
  if (keyword === "additionalItems") return Array.isArray(node.items);
  if (keyword === "unevaluatedProperties") return node.additionalProperties === undefined;
  if (keyword === "unevaluatedItems") return node.items === undefined || Array.isArray(node.items);
  return true;
}

const MAP_KEYWORDS = keywordSet("properties patternProperties dependencies dependentSchemas");
const LIST_KEYWORDS = keywordSet("allOf anyOf oneOf items prefixItems");

function findCompiled(root: JsonObject, build: AjvBuild): Map<JsonObject | null, string> {
  const nodes = new Map<JsonObject | null, string>([[root, ""]]);
  const refs = refsOf(root);
  nodes.forEach((pointer, node) => {
    if (!node) return;
    const add = (child: Json | undefined, keyword: string, key?: string): void => {
      if ((!isObject(child) && child !== null) || nodes.has(child)) return;
      nodes.set(child, key === undefined ? `${pointer}/${keyword}` : joinPointer(pointer, keyword, key));
    };
    const target = refs.resolve(node);
    if (isObject(target?.schema) && !nodes.has(target.schema)) nodes.set(target.schema, target.pointer);
    for (const keyword in node) {
      const value = node[keyword];
      if (typeof value !== "object" || !value) continue;
      const types = KEYWORD_TYPES[build].get(keyword);
      if (!types || !isApplied(keyword, node, build)) continue;
      if (MAP_KEYWORDS.has(keyword) || (Array.isArray(value) && LIST_KEYWORDS.has(keyword))) {
        for (const key in value) add((value as JsonObject)[key], keyword, key);
      } else if (types.includes("object") && types.includes("boolean")) add(value, keyword);
    }
  });
  return nodes;
}

const compiledByBuild = memoize((_root: JsonObject) => new Map<AjvBuild, Map<JsonObject | null, string>>());

/** The subschemas that Ajv turns into code, with their pointers: a definition counts only if it is referred to. */
export function compiledNodes(root: JsonObject, build: AjvBuild): Map<JsonObject | null, string> {
  return getOrCreate(compiledByBuild(root), build, () => findCompiled(root, build));
}

/** The first error that Ajv throws when it compiles the schema, even with `strict` and `validateSchema` off. */
export function compileError(root: JsonObject, build: AjvBuild): CompileError | undefined {
  if (root.$id !== undefined && typeof root.$id !== "string") {
    return { pointer: "", ...malformed("$id", "schema $id must be string") };
  }
  for (const [node, pointer] of compiledNodes(root, build)) {
    if (!node)
      return {
        pointer,
        ...invalid("null in place of a schema", "Cannot convert undefined or null to object"),
      };
    const problem =
      typeProblem(node) ??
      keywordProblem(node, build) ??
      referenceProblem(node, root, build) ??
      patternProblem(node, build);
    if (problem) return { pointer, ...problem };
  }
  return undefined;
}

type Problem = Omit<CompileError, "pointer">;

const invalid = (reason: string, thrown: string): Problem => ({ reason, thrown, cause: "invalid-keyword" });
const malformed = (keyword: string, thrown: string): Problem =>
  invalid(`a malformed ${code(keyword)}`, thrown);

function typeProblem({ type, nullable }: JsonObject): Problem | undefined {
  if (nullable === undefined && isJsonType(type ?? "null")) return undefined;
  const types = Array.isArray(type) ? type : type ? [type] : [];
  if (!types.every(isJsonType)) {
    const names = types.map((name) => (typeof name === "string" ? name : JSON.stringify(name)));
    return malformed("type", `type must be JSONType or JSONType[]: ${names.join()}`);
  }
  const reason = "a `nullable` that does not fit its `type`";
  if (nullable !== undefined && types.length === 0)
    return invalid(reason, '"nullable" cannot be used without "type"');
  if (nullable === false && types.includes("null"))
    return invalid(reason, "type: null contradicts nullable: false");
  return undefined;
}

function keywordProblem(node: JsonObject, build: AjvBuild): Problem | undefined {
  for (const keyword in node) {
    const value = node[keyword];
    const types = KEYWORD_TYPES[build].get(keyword);
    const type = Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
    if (!types?.length || types.includes(type)) continue;
    const problem = malformed(keyword, `${keyword} value must be ${JSON.stringify(types)}`);
    return keyword === "items" && type === "array"
      ? { ...problem, reason: "a list under `items`, which 2020-12 spells `prefixItems`", cause: "tuple" }
      : problem;
  }
  if (node.id !== undefined)
    return {
      reason: "`id`",
      thrown: 'NOT SUPPORTED: keyword "id", use "$id" for schema ID',
      cause: "dialect",
    };
  return Array.isArray(node.enum) && node.enum.length === 0
    ? malformed("enum", "enum must have non-empty array")
    : undefined;
}

function referenceProblem(node: JsonObject, root: JsonObject, build: AjvBuild): Problem | undefined {
  const { $ref } = node;
  if (typeof $ref !== "string" || refsOf(root).resolve(node) || isMetaSchema($ref, build)) return undefined;
  const thrown = `can't resolve reference ${$ref} from id ${root.$id ?? "#"}`;
  return { reason: "a `$ref` with no target", thrown, cause: "dangling-ref" };
}

function patternProblem(node: JsonObject, build: AjvBuild): Problem | undefined {
  const { pattern, patternProperties, additionalProperties: others } = node;
  if (pattern === undefined && patternProperties === undefined) return undefined;
  const patterns = typeof pattern === "string" ? [pattern] : [];
  if (isObject(patternProperties)) {
    const isUsed =
      (build !== "draft-07" && others === undefined) ||
      [others, ...Object.values(patternProperties)].some((schema) => !isAlwaysValid(schema, build));
    if (isUsed) patterns.push(...Object.keys(patternProperties));
  }
  try {
    for (const text of patterns) new RegExp(text, "u");
    return undefined;
  } catch (error) {
    const thrown = (error as SyntaxError).message;
    return { reason: "a pattern that Unicode mode rejects", thrown, cause: "invalid-pattern" };
  }
}

/** The keywords that the draft-07 build knows but does not validate. It has no formats of its own, so `format` counts as unknown. */
const ANNOTATIONS = keywordSet(
  "$schema $id $defs $vocabulary definitions title description default examples deprecated readOnly " +
    "writeOnly contentMediaType contentEncoding contentSchema",
);

/**
 * Why Ajv rejects a schema, in its meta-schema check or when it compiles it. Undefined if it does not. `strict` is Ajv's
 * default, with the draft-07 build alone; without it, unknown keywords and formats pass and the 2020-12 build takes
 * the schemas that ask for it.
 */
export function whyAjvRejects(root: JsonObject, strict: boolean): string | undefined {
  if (isBasic(root)) return undefined;
  const { $schema = DIALECT_URIS["draft-07"] } = root;
  const build = !strict && $schema === DIALECT_URIS["2020-12"] ? "2020-12" : "draft-07";
  if (typeof $schema !== "string" || !isMetaSchema($schema, build)) return "its `$schema`";
  if (metaErrors(root, build).length > 0) return "a malformed keyword";
  const problem = compileError(root, build);
  if (problem || !strict) return problem?.reason;
  for (const node of compiledNodes(root, build).keys()) {
    const reason = node && whyStrictRejects(node);
    if (reason) return reason;
  }
  return undefined;
}

function whyStrictRejects(node: JsonObject): string | undefined {
  const isKnown = (keyword: string): boolean =>
    keyword !== "format" && (ANNOTATIONS.has(keyword) || KEYWORD_TYPES["draft-07"].has(keyword));
  const unknown = Object.keys(node).find((keyword) => !isKnown(keyword));
  if (unknown !== undefined) return code(unknown);
  if ("if" in node !== ("then" in node || "else" in node)) return "half a condition";
  return "additionalItems" in node && !Array.isArray(node.items)
    ? "`additionalItems` with no tuple"
    : undefined;
}
