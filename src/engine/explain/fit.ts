import { joinPointer, splitPointer, valueAt } from "../json/pointer.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { isSchema } from "../schema/walk.ts";
import type { PropertyPath, Suspect } from "./types.ts";

export const FIT = { none: 0, near: 1, unsaid: 2, alike: 3, exact: 4 } as const;

/** A finding of a cause that is often worded alike, of the wording's own cause, or of the rule that carries it. */
export const MATCH = { kindred: 0, alike: 1, carried: 2 } as const;

interface Passed {
  name: string;
  /** As listed, and sorted, as clients in Go and Rust send them. */
  positions: [number, number];
}

function propertiesOnWay(schema: JsonObject, pointer: string): Passed[] {
  const steps = splitPointer(pointer);
  const passed: Passed[] = [];
  for (let at = 0; at + 1 < steps.length; at++) {
    if (!/^(?:properties|\$defs|definitions)$/.test(steps[at] as string)) continue;
    const table = valueAt(schema, joinPointer("", ...steps.slice(0, at + 1)));
    const [names, name] = [isObject(table) ? Object.keys(table) : [], steps[at + 1] as string];
    if (steps[at++] === "properties")
      passed.push({ name, positions: [names.indexOf(name), names.sort().indexOf(name)] });
  }
  return passed;
}

/** The path of a message that fits a place best. */
export function placeFit(
  paths: readonly PropertyPath[],
  schema: JsonObject | undefined,
  pointer: string,
): Pick<Suspect, "fit" | "mention"> {
  if (!schema || paths.length === 0) return { fit: FIT.unsaid };
  const fits = paths.map((path) => fitOf(path, schema, pointer));
  const fit = Math.max(...fits);
  return { fit, mention: fits.indexOf(fit) };
}

function fitOf(path: PropertyPath, schema: JsonObject, pointer: string): number {
  const passed = propertiesOnWay(schema, pointer);
  const agrees = (step: string | number | undefined, { name, positions }: Passed): boolean =>
    typeof step === "number" ? positions.includes(step) : step === name.replace(/\s/g, "");
  const startsAlike = passed.slice(0, path.length).every((each, at) => agrees(path[at], each));
  if (startsAlike && passed.length === path.length) {
    const isAsListed = passed.every(
      ({ positions }, at) => typeof path[at] !== "number" || path[at] === positions[0],
    );
    return isAsListed ? FIT.exact : FIT.alike;
  }
  // A client that inlines a definition reaches it by way of the property that refers to it.
  const skipped = path.length - passed.length;
  if (
    /^\/(?:\$defs|definitions)\//.test(pointer) &&
    skipped > 0 &&
    passed.every((each, at) => agrees(path[skipped + at], each))
  ) {
    return passed.length > 0 ? FIT.alike : FIT.near;
  }
  // What is no schema at all is a fault of the object around it.
  const member = valueAt(schema, joinPointer(pointer, "properties", String(path.at(-1))));
  if (startsAlike && skipped === 1 && member !== undefined && !isSchema(member)) return FIT.alike;
  // A message may name the object around a faulty key.
  return startsAlike && skipped === -1 ? FIT.near : FIT.none;
}
