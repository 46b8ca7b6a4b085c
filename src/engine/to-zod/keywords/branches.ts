/** Tells the branches of a union apart: by a discriminator, or by how close a value comes to each. */

import type * as z from "zod";
import { formatPath, type Path } from "../../json/pointer.ts";
import { getOwn, isObject, type Json, jsonTypeOf } from "../../json/value.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { targetOf, typesOf } from "../../schema/normal-form.ts";
import { allowsType, isPrimitive, listedValues } from "../../schema/types.ts";
import { propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { isObjectNode } from "./object.ts";

/** The node, or its target if it is only a `$ref`. */
function resolveBareRef(schema: Schema): Schema {
  const target = isObject(schema) && constraintsOf(schema).length === 1 ? targetOf(schema) : undefined;
  return target ? resolveBareRef(target.schema) : schema;
}

/** The values that a branch allows under `key`, if it lists them. */
export function tagsOf(branch: Schema, key: string): Json[] | undefined {
  const values = listedValues(getOwn(propertiesOf(resolveBareRef(branch)), key));
  return values?.length && values.every(isPrimitive) ? values : undefined;
}

/** A key that every branch requires, with a different value in each. */
export function findDiscriminator(branches: Schema[]): string | undefined {
  const objects = branches.map(resolveBareRef);
  if (objects.length < 2 || !objects.every(isObjectNode)) return undefined;
  return requiredOf(objects[0]).find((key) => {
    if (key in Object.prototype) return false;
    const tags = objects.map((branch) =>
      requiredOf(branch).includes(key) ? tagsOf(branch, key) : undefined,
    );
    return !tags.includes(undefined) && new Set(tags.flat()).size === tags.flat().length;
  });
}

type Issues = z.core.$ZodIssue[];

const WRONG_TAG = 100;
const WRONG_TYPE = 10_000;

/** Says why no branch matched, where zod would say "Invalid input". */
export function explainMismatch(
  keyword: string,
  branches: Schema[],
  errors: Issues[],
  input: unknown,
): string {
  if (input === undefined) return "Required, but missing";
  const lead = `Matches no branch of its \`${keyword}\``;
  const type = jsonTypeOf(input as Json);
  const types = branches.map(typesOf);
  const candidates = [...branches.keys()].filter((i) => allowsType(types[i] ?? [type], type));
  if (candidates.length === 0) {
    const expected = [...new Set(types.flat())].join(" or ") || "no value";
    return `${lead}: expected ${expected}, received ${type === "integer" ? "number" : type}`;
  }
  const distances = errors.map(distance);
  const closest = candidates.reduce((a, b) => ((distances[b] as number) < (distances[a] as number) ? b : a));
  const issues = errors[closest] as Issues;
  const { path, message } = issues.find(isWrongTag) ?? (issues[0] as z.core.$ZodIssue);
  const location = path.length > 0 ? ` at \`${formatPath(path as Path)}\`` : "";
  const why = message.replace(/^Invalid input: /, "").replace(/^[A-Z]/, (letter) => letter.toLowerCase());
  const name = `branch ${closest + 1}${describeBranch(branches[closest] as Schema)}`;
  return `${lead}; the closest is ${name}, which fails${location}: ${why}`;
}

/** How badly a value fails a branch. A wrong discriminator outweighs many issues, and deeper issues count less. */
function distance(issues: Issues): number {
  let total = 0;
  for (const issue of issues) {
    if (issue.path.length > 0) total += isWrongTag(issue) ? WRONG_TAG : 1 + 1 / issue.path.length;
    else if (issue.code === "invalid_type") total += WRONG_TYPE;
    else if (issue.code === "unrecognized_keys") total += 2 * issue.keys.length;
    else if (issue.code !== "invalid_union" || issue.errors.length === 0) total += 2;
    else total += Math.min(...issue.errors.map(distance));
  }
  return total;
}

function isWrongTag(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length !== 1) return false;
  if (issue.code === "invalid_union") return issue.discriminator !== undefined;
  return issue.code === "invalid_value" && issue.values.length === 1;
}

function describeBranch(branch: Schema): string {
  if (!isObject(branch)) return "";
  const name = typeof branch.title === "string" ? branch.title : targetOf(branch)?.name;
  if (name) return ` (${name})`;
  for (const key of Object.keys(propertiesOf(resolveBareRef(branch)))) {
    const tags = tagsOf(branch, key);
    if (tags?.length === 1) return ` (\`${key}: ${JSON.stringify(tags[0])}\`)`;
  }
  const types = typesOf(branch);
  return types?.length ? ` (${types.join(" or ")})` : "";
}
