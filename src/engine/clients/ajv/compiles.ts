import { joinPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";
import { metaErrors } from "../../schema/meta.ts";
import { refsOf } from "../../schema/refs.ts";
import { code } from "../../text.ts";
import { perSchema } from "../published.ts";
import { keywordSet, listOf } from "../rule.ts";
import { type AjvBuild, isAlwaysValid, isMetaSchema, KEYWORD_TYPES } from "./builds.ts";

/** Why Ajv cannot compile a schema. */
export interface Objection {
  pointer: string;
  /** A noun phrase: "a `$ref` with no target". */
  reason: string;
  /** Ajv's own words. */
  thrown: string;
  cause: "dangling-ref" | "invalid-pattern" | "invalid-keyword" | "dialect" | "tuple";
}

/** The keywords of `node` whose subschemas Ajv turns into code. It leaves out those that cannot matter. */
function isApplied(keyword: string, node: JsonObject, build: AjvBuild): boolean {
  const isIdle = (schema: Json | undefined): boolean => isAlwaysValid(schema, build);
  if (keyword === "anyOf") return build !== "draft-07" || !listOf(node.anyOf).some(isIdle);
  if (keyword === "if") return !isIdle(node.then) || !isIdle(node.else);
  if (keyword === "then" || keyword === "else") return node.if !== undefined;
  if (keyword === "additionalItems") return Array.isArray(node.items);
  if (keyword === "unevaluatedProperties") return node.additionalProperties === undefined;
  if (keyword === "unevaluatedItems") return node.items === undefined || Array.isArray(node.items);
  return true;
}

const HOLD_NAMED = keywordSet("properties patternProperties dependencies dependentSchemas");
const HOLD_LISTS = keywordSet("allOf anyOf oneOf items prefixItems");

function findCompiled(root: JsonObject, build: AjvBuild): Map<JsonObject | null, string> {
  const nodes = new Map<JsonObject | null, string>([[root, ""]]);
  for (const [node, pointer] of nodes) {
    if (!node) continue;
    const add = (child: Json | undefined, ...path: (string | number)[]): void => {
      if ((isObject(child) || child === null) && !nodes.has(child))
        nodes.set(child, joinPointer(pointer, ...path));
    };
    const target = refsOf(root).resolve(node);
    if (isObject(target?.schema) && !nodes.has(target.schema)) nodes.set(target.schema, target.pointer);
    for (const keyword of Object.keys(node)) {
      const value = node[keyword];
      const types = KEYWORD_TYPES[build].get(keyword);
      if (typeof value !== "object" || !value || !types || !isApplied(keyword, node, build)) continue;
      if (HOLD_NAMED.has(keyword))
        for (const [name, child] of Object.entries(value)) add(child, keyword, name);
      else if (Array.isArray(value) && HOLD_LISTS.has(keyword))
        for (const [i, child] of value.entries()) add(child, keyword, i);
      else if (types.includes("object") && types.includes("boolean")) add(value, keyword);
    }
  }
  return nodes;
}

const compiledBy = perSchema(() => new Map<AjvBuild, Map<JsonObject | null, string>>());

/** The subschemas that Ajv turns into code, with their pointers: a definition counts only if it is referred to. */
export function compiledNodes(root: JsonObject, build: AjvBuild): Map<JsonObject | null, string> {
  const known = compiledBy(root);
  const nodes = known.get(build) ?? findCompiled(root, build);
  known.set(build, nodes);
  return nodes;
}

/** The first thing at which a build throws, even with `strict` and `validateSchema` off. */
export function compileFault(root: JsonObject, build: AjvBuild): Objection | undefined {
  if (root.$id !== undefined && typeof root.$id !== "string") {
    return { pointer: "", ...malformed("$id", "schema $id must be string") };
  }
  for (const [node, pointer] of compiledNodes(root, build)) {
    const fault = node
      ? (typeFault(node) ??
        keywordFault(node, build) ??
        referenceFault(node, root, build) ??
        patternFault(node, build))
      : {
          ...malformed("null", "Cannot convert undefined or null to object"),
          reason: "null in place of a schema",
        };
    if (fault) return { pointer, ...fault };
  }
  return undefined;
}

type Fault = Omit<Objection, "pointer">;

function malformed(keyword: string, thrown: string): Fault {
  return { reason: `a malformed ${code(keyword)}`, thrown, cause: "invalid-keyword" };
}

const TYPE_NAMES: readonly Json[] = ["string", "number", "integer", "boolean", "null", "object", "array"];

function typeFault({ type, nullable }: JsonObject): Fault | undefined {
  const types = Array.isArray(type) ? type : type ? [type] : [];
  if (!types.every((name) => TYPE_NAMES.includes(name))) {
    const names = types.map((name) => (typeof name === "string" ? name : JSON.stringify(name)));
    return malformed("type", `type must be JSONType or JSONType[]: ${names.join()}`);
  }
  const misfit = (thrown: string): Fault => ({
    ...malformed("nullable", thrown),
    reason: "a `nullable` that does not fit its `type`",
  });
  if (nullable !== undefined && types.length === 0) return misfit('"nullable" cannot be used without "type"');
  return nullable === false && types.includes("null")
    ? misfit("type: null contradicts nullable: false")
    : undefined;
}

function keywordFault(node: JsonObject, build: AjvBuild): Fault | undefined {
  for (const keyword of Object.keys(node)) {
    const value = node[keyword];
    const types = KEYWORD_TYPES[build].get(keyword);
    const type = Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
    if (!types?.length || types.includes(type)) continue;
    const fault = malformed(keyword, `${keyword} value must be ${JSON.stringify(types)}`);
    return keyword === "items" && type === "array"
      ? { ...fault, reason: "a list under `items`, which 2020-12 spells `prefixItems`", cause: "tuple" }
      : fault;
  }
  if (node.id !== undefined) {
    return {
      reason: "`id`",
      thrown: 'NOT SUPPORTED: keyword "id", use "$id" for schema ID',
      cause: "dialect",
    };
  }
  return Array.isArray(node.enum) && node.enum.length === 0
    ? malformed("enum", "enum must have non-empty array")
    : undefined;
}

function referenceFault(node: JsonObject, root: JsonObject, build: AjvBuild): Fault | undefined {
  const { $ref } = node;
  if (typeof $ref !== "string" || refsOf(root).resolve(node) || isMetaSchema($ref, build)) return undefined;
  const thrown = `can't resolve reference ${$ref} from id ${root.$id ?? "#"}`;
  return { reason: "a `$ref` with no target", thrown, cause: "dangling-ref" };
}

function patternFault(node: JsonObject, build: AjvBuild): Fault | undefined {
  const { pattern, patternProperties, additionalProperties: others } = node;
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

/** What the draft-07 build knows besides its rules. It has no formats of its own, so `format` counts as unknown. */
const ANNOTATIONS = keywordSet(
  "$schema $id $defs $vocabulary definitions title description default examples deprecated readOnly " +
    "writeOnly contentMediaType contentEncoding contentSchema",
);

/**
 * Why Ajv cannot compile a schema that it first holds to its meta-schema, or undefined when it can. `strict` is Ajv's
 * default, with the draft-07 build alone; without it, unknown keywords and formats pass and the 2020-12 build takes
 * the schemas that ask for it.
 */
export function ajvObjection(root: JsonObject, strict: boolean): string | undefined {
  const { $schema = DIALECT_URIS["draft-07"] } = root;
  const build = !strict && $schema === DIALECT_URIS["2020-12"] ? "2020-12" : "draft-07";
  if (typeof $schema !== "string" || !isMetaSchema($schema, build)) return "its `$schema`";
  if (metaErrors(root, build).length > 0) return "a malformed keyword";
  const fault = compileFault(root, build);
  if (fault || !strict) return fault?.reason;
  for (const node of compiledNodes(root, build).keys()) {
    const objection = node && strictObjectionTo(node);
    if (objection) return objection;
  }
  return undefined;
}

function strictObjectionTo(node: JsonObject): string | undefined {
  const isKnown = (keyword: string): boolean =>
    keyword !== "format" && (ANNOTATIONS.has(keyword) || KEYWORD_TYPES["draft-07"].has(keyword));
  const unknown = Object.keys(node).find((keyword) => !isKnown(keyword));
  if (unknown !== undefined) return code(unknown);
  if ("if" in node !== ("then" in node || "else" in node)) return "half a condition";
  return "additionalItems" in node && !Array.isArray(node.items)
    ? "`additionalItems` with no tuple"
    : undefined;
}
