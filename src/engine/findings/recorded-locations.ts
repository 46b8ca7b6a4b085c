/** Finds the location in a schema for a problem in a recorded value. */

import { memoize } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import { rejectionIssues } from "../hosts/rejection-paths.ts";
import { joinPointer, type Path } from "../json/pointer.ts";
import { getChild, type Json, type JsonObject } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { rootPosition, type ValuePosition } from "../samples/positions.ts";
import { variantFor } from "../samples/value-path.ts";
import { type Issue, memberPath } from "../schema/issue.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { isPublicKey } from "./redact.ts";

const rootOf = memoize(rootPosition);
/** Memoized, since a value may have an issue in each of its members. */
const variantsFor = memoize((value: Json[] | JsonObject) =>
  memoize((merged: MergedSchema) => variantFor(merged, value)),
);
export const textOf = memoize((tool: Tool) => JSON.stringify(tool));

/** The last position on a path that the schema declares. `value` chooses among the branches of a union. */
function declaredAt(position: ValuePosition, [key, ...rest]: Path, value?: Json): ValuePosition {
  if (key === undefined) return position;
  const written =
    typeof value === "object" && value !== null ? variantsFor(value)(position.merged) : undefined;
  const child = (written ? [written] : position.variants)
    .map((variant) => position.below(variant, key))
    .find(({ merged, variants }) => merged.sources.length > 0 && variants.length > 0);
  return child ? declaredAt(child, rest, value === undefined ? value : getChild(value, key)) : position;
}

/** The first issue at each location in `schema`. An extra key is where it would be declared, unless it is private. */
export function locateIssues(
  tool: Tool,
  schema: JsonObject,
  issues: Issue[],
  value?: Json,
): (Issue & { pointer: string })[] {
  const located = issues.map((issue) => {
    const member = memberPath(issue);
    const { pointer, path } = declaredAt(rootOf(schema), member, value);
    const key = member[path.length];
    const isNamed = typeof key === "string" && isPublicKey(key, textOf(tool));
    return { ...issue, pointer: isNamed ? joinPointer(pointer, "properties", key) : pointer };
  });
  return uniqueBy(located, ({ pointer }) => pointer);
}

/** The issues that a server's error text has, each at its position in `schema`, or else at the root. */
export function namedIssues(schema: JsonObject, reason: string): { text: string; at: ValuePosition }[] {
  const root = rootOf(schema);
  const issues = rejectionIssues(reason).map(({ text, paths }) => ({
    text,
    at: paths.map((path) => declaredAt(root, path)).find((each) => each !== root) ?? root,
  }));
  return uniqueBy(issues, ({ at }) => at.pointer);
}
