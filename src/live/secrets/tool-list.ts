import { joinPointer, type Path, valueAt } from "../../engine/json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonEqual, mapValues } from "../../engine/json/value.ts";
import { readDefinitions } from "../../engine/schema/reader.ts";
import { validateNode } from "../../engine/schema/validator.ts";
import { code } from "../../engine/text.ts";
import { isSingleWord } from "./classify.ts";
import type { Match, Secret } from "./search.ts";
import { replaceMatches, type Secrets } from "./secrets.ts";

/** Members whose text names something, or decides which calls are valid. */
const SIGNIFICANT = new Set(
  "name toolName type format enum const pattern required dependentRequired dependencies discriminator $ref $dynamicRef $id $anchor $dynamicAnchor $schema x-mcp-header".split(
    " ",
  ),
);
/** Keywords whose keys are names that the author chose, not JSON Schema keywords. */
const SCHEMA_MAPS = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"]);
/** Members that hold any JSON. */
const DATA = new Set(["default", "examples", "example", "_meta"]);
const SCHEMA_ROOT = /^(?:input_?schema|outputSchema|parameters(?:JsonSchema)?)$/i;

/** Above these lengths, a hidden secret keeps its length, so that findings about clients' size limits stay the same. */
const NEAR_LIMIT = { description: 1024, tool: 4000 };
/** What stands before a word that is used as a credential: `:` or `=` with no space, or a word such as "password". */
const CREDENTIAL_CONTEXT = /(?:[:=]|(?:password|secret|token|key|bearer)(?: is)?\W{1,4})$/i;

type Role = "keyword" | "schema-map" | "significant" | "data";

/** The error for a secret in a name or a constraint. Hiding it would change the tools; keeping it would leak it. */
function secretInList({ name }: Secret, path: Path, secrets: Secrets): Error {
  const source = name.includes(" ") ? name : code(name);
  const pointer = joinPointer("", ...path.map((key) => secrets.hide(String(key))));
  return new Error(
    `The tool list holds a secret from ${source}, at \`${pointer}\`. Hiding it would change the tools, so nothing was checked or written. Take it out of the schema, or give the server a placeholder such as \`test\` for it.`,
  );
}

/**
 * The list with `[hidden]` for each secret in its descriptions, defaults and other annotations. Throws where that would
 * change a name, a key or a verdict. A `possible` secret that the list uses as a name is removed from `secrets`.
 */
export function hideInToolList(list: Json, secrets: Secrets): Json {
  if (secrets.find(JSON.stringify(list)).length === 0) return list;

  mapStrings(list, (text, path, isSignificant) => {
    for (const { secret, start, end } of isSignificant ? secrets.find(text) : []) {
      if (secret.certainty === "possible") secrets.delete(secret);
      // A short partial match may be a coincidence, such as `0123456789abcdef` in a pattern.
      else if (end - start >= Math.min(secret.value.length, 17)) throw secretInList(secret, path, secrets);
    }
    return text;
  });

  const changed: { secret: Secret; path: Path }[] = [];
  const hidden = mapStrings(list, (text, path, isSignificant) => {
    const matches = isSignificant ? [] : secrets.find(text).filter((match) => !isOrdinaryWord(text, match));
    if (!matches[0]) return text;
    changed.push({ secret: matches[0].secret, path });
    const replaced = replaceMatches(text, matches, { keepLength: isNearLimit(list, path, text) });
    if (path.at(-1) === "default") secrets.hiddenDefaults.set(`${path.at(-2)} ${replaced}`, text);
    return replaced;
  });
  for (const { secret, path } of changed) {
    if (!jsonEqual(validityAt(list, path), validityAt(hidden, path)))
      throw secretInList(secret, path, secrets);
  }
  return changed.length === 0 ? list : hidden;
}

/** Calls `change` for each key and each string. Keys are always significant, and are not changed. */
function mapStrings(root: Json, change: (text: string, path: Path, isSignificant: boolean) => string): Json {
  const visit = (value: Json, path: Path, role: Role): Json => {
    if (typeof value === "string") return change(value, path, role === "significant");
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index], role));
    if (!isObject(value)) return value;
    return mapValues(value, (member, key) => {
      change(key, [...path, key], true);
      return visit(member, [...path, key], roleOf(key, role));
    });
  };
  return visit(root, [], "keyword");
}

function roleOf(key: string, parent: Role): Role {
  if (parent === "schema-map") return "keyword";
  if (parent !== "keyword") return parent;
  if (SIGNIFICANT.has(key)) return "significant";
  if (SCHEMA_MAPS.has(key)) return "schema-map";
  return DATA.has(key) ? "data" : "keyword";
}

/** Whether a match is only a normal word. With `API_KEY=test`, it is in "Runs a test", but not in `key=test`. */
export function isOrdinaryWord(text: string, { secret: { value }, start }: Match): boolean {
  return (
    isSingleWord(value) &&
    text !== value &&
    !CREDENTIAL_CONTEXT.test(text.slice(Math.max(0, start - 20), start))
  );
}

function isNearLimit(list: Json, path: Path, text: string): boolean {
  if (path.at(-1) !== "description") return false;
  const tool = valueAt(list, joinPointer("", ...path.slice(0, path.findIndex(Number.isInteger) + 1)));
  return text.length > NEAR_LIMIT.description || JSON.stringify(tool).length > NEAR_LIMIT.tool;
}

/** Whether the default or the examples that `path` leads into are valid by their own schema. */
function validityAt(list: Json, path: Path): Json {
  const start = path.findIndex((key) => SCHEMA_ROOT.test(String(key))) + 1;
  let role: Role = "keyword";
  const end = path.findIndex((key) => {
    if (typeof key === "string") role = roleOf(key, role);
    return role === "data";
  });
  if (start === 0 || end < start) return null;
  const root = valueAt(list, joinPointer("", ...path.slice(0, start))) as JsonObject;
  const pointer = joinPointer("", ...path.slice(start, end));
  const { default: value = null, examples } = valueAt(root, pointer) as JsonObject;
  return readDefinitions(root, [pointer]).flatMap(({ schema }) =>
    [value, ...(Array.isArray(examples) ? examples : [])].map((each) => validateNode(schema, each).valid),
  );
}
