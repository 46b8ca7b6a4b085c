import { joinPointer, valueAt } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { definitionAt } from "../schema/definitions.ts";
import { isProperty, schemaSteps } from "../schema/steps.ts";
import { isSchema, pointersWhere } from "../schema/walk.ts";
import type { Candidate, PropertyPath } from "./types.ts";

/** How well a path in the message fits a finding's location. `unknown` means that there is no path to compare. */
export const PATH_SCORE = { none: 0, near: 1, unknown: 2, similar: 3, exact: 4 } as const;

/** How a finding relates to the message: it has a related cause, the same cause, or the rule that produces the message. */
export const RULE_SCORE = { relatedCause: 0, sameCause: 1, sameRule: 2 } as const;

interface PropertyStep {
  name: string;
  /** Its index among its siblings: in the listed order, and sorted by name, as clients in Go and Rust send them. */
  positions: [number, number];
}

function propertyStepsTo(schema: JsonObject, pointer: string): PropertyStep[] {
  return schemaSteps(pointer)
    .filter(isProperty)
    .map(({ key: name, pointer: at }) => {
      const names = Object.keys(valueAt(schema, at.slice(0, at.lastIndexOf("/"))) ?? {});
      return { name, positions: [names.indexOf(name), names.sort().indexOf(name)] };
    });
}

/** Scores a location against the message's paths, and says which path fits best. */
export function scorePaths(
  paths: readonly PropertyPath[],
  schema: JsonObject | undefined,
  pointer: string,
): Pick<Candidate, "pathScore" | "pathIndex"> {
  if (!schema || paths.length === 0) return { pathScore: PATH_SCORE.unknown };
  const scores = paths.map((path) => scorePath(path, schema, pointer));
  const pathScore = Math.max(...scores);
  return { pathScore, pathIndex: scores.indexOf(pathScore) };
}

const agrees = (step: string | number | undefined, { name, positions }: PropertyStep): boolean =>
  typeof step === "number" ? positions.includes(step) : step === name.replace(/\s/g, "");

export const hasPositions = (path: PropertyPath): boolean => path.some((step) => typeof step === "number");

/** Whether a path leads from the root to a location, through any `$ref`s. */
function leadsTo(path: PropertyPath, schema: JsonObject, pointer: string, seen = new Set<string>()): boolean {
  const properties = propertyStepsTo(schema, pointer);
  const skipped = path.length - properties.length;
  if (skipped < 0 || !properties.every((each, at) => agrees(path[skipped + at], each))) return false;
  const definition = definitionAt(pointer);
  if (definition === undefined) return skipped === 0;
  if (seen.has(skipped + definition)) return false;
  seen.add(skipped + definition);
  const refs = pointersWhere(schema, ({ $ref }) => $ref === `#${definition}`);
  return refs.some((ref) => leadsTo(path.slice(0, skipped), schema, ref, seen));
}

function scorePath(path: PropertyPath, schema: JsonObject, pointer: string): number {
  // A position fits some property of nearly every definition, so the whole path must lead there.
  if (definitionAt(pointer) && hasPositions(path))
    return leadsTo(path, schema, pointer) ? PATH_SCORE.similar : PATH_SCORE.none;
  const properties = propertyStepsTo(schema, pointer);
  const hasSamePrefix = properties.slice(0, path.length).every((each, at) => agrees(path[at], each));
  if (hasSamePrefix && properties.length === path.length) {
    const isAsListed = properties.every(
      ({ positions }, at) => typeof path[at] !== "number" || path[at] === positions[0],
    );
    return isAsListed ? PATH_SCORE.exact : PATH_SCORE.similar;
  }
  // A client that inlines a definition reaches it through the property that refers to it.
  const skipped = path.length - properties.length;
  if (
    definitionAt(pointer) &&
    skipped > 0 &&
    properties.every((each, at) => agrees(path[skipped + at], each))
  ) {
    return properties.length > 0 ? PATH_SCORE.similar : PATH_SCORE.near;
  }
  // A property that is not a schema is reported at its parent.
  const member = valueAt(schema, joinPointer(pointer, "properties", String(path.at(-1))));
  if (hasSamePrefix && skipped === 1 && member !== undefined && !isSchema(member)) return PATH_SCORE.similar;
  // A message may name the parent of the key that has the problem.
  return hasSamePrefix && skipped === -1 ? PATH_SCORE.near : PATH_SCORE.none;
}
