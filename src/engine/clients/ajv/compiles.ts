import { joinPointer } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";
import { metaErrors } from "../../schema/meta.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { forEachSubschema, type Schema } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { hasType } from "../keywords.ts";
import { perSchema, refsOf } from "../published.ts";
import { keywordSet } from "../rule.ts";

/** What Ajv's draft-07 build knows. It has no formats of its own, so `format` counts as unknown. */
const KNOWN = keywordSet(
  "$schema $id $ref $defs $comment $vocabulary definitions title description default examples deprecated readOnly " +
    "writeOnly contentMediaType contentEncoding contentSchema type nullable enum const allOf anyOf oneOf not if then " +
    "else minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern items " +
    "additionalItems contains minItems maxItems uniqueItems properties patternProperties additionalProperties " +
    "propertyNames dependencies required minProperties maxProperties",
);
const NOT_APPLIED = keywordSet("$defs definitions contentSchema");

/** The subschemas that Ajv turns into code, with their pointers: a definition counts only if it is referred to. */
export const compiledNodes = perSchema((root) => {
  const is2020 = root.$schema === DIALECT_URIS["2020-12"];
  const nodes = new Map<JsonObject, string>();
  const add = (node: Schema, pointer: string): void => {
    if (isObject(node) && !nodes.has(node)) nodes.set(node, pointer);
  };
  add(root, "");
  for (const [node, pointer] of nodes) {
    const target = refsOf(root).resolve(node);
    if (target) add(target.schema, target.pointer);
    forEachSubschema(node, (child, step) => {
      const keyword = step[0] as string;
      if (!NOT_APPLIED.has(keyword) && (is2020 || KNOWN.has(keyword)))
        add(child, joinPointer(pointer, ...step));
    });
  }
  return nodes;
});

/**
 * Why Ajv cannot compile a schema, or undefined when it can. `strict` is Ajv's default, with the draft-07 build alone;
 * without it, unknown keywords and formats pass and the 2020-12 build takes the schemas that ask for it.
 */
export function ajvObjection(root: JsonObject, strict: boolean): string | undefined {
  const { $schema = DIALECT_URIS["draft-07"] } = root;
  if (typeof $schema !== "string") return "its `$schema`";
  const is2020 = !strict && $schema === DIALECT_URIS["2020-12"];
  if (!is2020 && !/^http:\/\/json-schema\.org\/(draft-07\/)?schema#?$/.test($schema)) return "its `$schema`";
  if (metaErrors(root, is2020 ? "2020-12" : "draft-07").length > 0) return "a malformed keyword";
  for (const node of compiledNodes(root).keys()) {
    const objection = objectionTo(node, root) ?? (strict ? strictObjectionTo(node) : undefined);
    if (objection) return objection;
  }
  return undefined;
}

function objectionTo(node: JsonObject, root: JsonObject): string | undefined {
  const { $ref, nullable, pattern, patternProperties } = node;
  if ($ref !== undefined && !refsOf(root).resolve(node)) return "a `$ref` with no target";
  if (node.id !== undefined) return "`id`";
  if (nullable !== undefined && (node.type === undefined || (nullable === false && hasType(node, "null")))) {
    return "a `nullable` that does not fit its `type`";
  }
  if (pattern === undefined && patternProperties === undefined) return undefined;
  const patterns = [String(pattern ?? ""), ...Object.keys(patternProperties ?? {})];
  return patterns.every((text) => compilePattern(text)?.unicode)
    ? undefined
    : "a pattern that Unicode mode refuses";
}

function strictObjectionTo(node: JsonObject): string | undefined {
  const unknown = Object.keys(node).find((keyword) => !KNOWN.has(keyword));
  if (unknown !== undefined) return code(unknown);
  if ("if" in node !== ("then" in node || "else" in node)) return "half a condition";
  return "additionalItems" in node && !Array.isArray(node.items)
    ? "`additionalItems` with no tuple"
    : undefined;
}
