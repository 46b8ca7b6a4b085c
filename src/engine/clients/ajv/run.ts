import { formatPath } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { declaredTypes, describeType } from "../../schema/types.ts";
import { code } from "../../text.ts";
import type { CallLocation } from "../drafts.ts";
import { type AjvOptions, Check, type Failure, type Run, type Visit } from "./check.ts";
import { type AjvBuild, compiledNodes } from "./compiles.ts";
import { checkKeywords } from "./keywords.ts";

export interface AjvResult {
  /** Null when the schema's references make the check endless or too long, or this model does not cover the schema. */
  valid: boolean | null;
  /** The value after coercion. */
  value: Json;
  /** Without `allErrors`, the last one is the reason for the rejection. */
  failures: Failure[];
  coercions: Visit[];
}

/**
 * Validates a value as Ajv does, against a schema that Ajv compiles. Ajv itself needs `eval`, so it cannot run in
 * the page. Keywords run in Ajv's order, because a coercion made in a branch that then fails is not undone.
 */
export function runAjv(root: JsonObject, input: Json, options: AjvOptions = {}, start = root): AjvResult {
  const { build = "draft-07", coerceTypes } = options;
  const run: Run = { root, build, options, failures: [], coercions: [], steps: 0, checkKeywords };
  // Coercion replaces a value in its parent, so the root needs a parent too.
  const parent = [coerceTypes && typeof input === "object" ? structuredClone(input) : input];
  try {
    const valid = new Check(run, start, { parent, key: 0, path: [] }).passes();
    return { valid, value: parent[0] as Json, failures: run.failures, coercions: run.coercions };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { valid: null, value: input, failures: [], coercions: [] };
  }
}

/** The location of a visit, in the schema and in the value. */
export function locationOf(
  root: JsonObject,
  { node, path }: Pick<Visit, "node" | "path">,
  build: AjvBuild = "draft-07",
): CallLocation {
  return { pointer: (isObject(node) && compiledNodes(root, build).get(node)) || "", path };
}

export function argumentName({ path }: Pick<Visit, "path">): string {
  return path.length > 0 ? code(formatPath(path)) : "it";
}

/** Why a check failed, as a clause. */
export function describeFailure({ node, path, keyword, property }: Failure): string {
  if (property !== undefined) {
    const name = argumentName({ path: [...path, property] });
    return keyword.endsWith("Properties")
      ? `${name} is not declared, and its object is closed`
      : `${name} is missing`;
  }
  const name = argumentName({ path });
  if (keyword === "type") return `${name} is not ${declaredTypes(node)?.map(describeType).join(" or ")}`;
  if (keyword === "format" && isObject(node))
    return `${name} is not in the format ${code(String(node.format))}`;
  return keyword === "false" ? `${name} is not allowed` : `${name} fails ${code(keyword)}`;
}
