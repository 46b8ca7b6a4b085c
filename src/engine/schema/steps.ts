import { joinPointer, splitPointer } from "../json/pointer.ts";
import { KEYWORDS } from "./keywords.ts";

/** The way from a subschema to one of its own. `pointer` is that of the latter, from the root. */
export interface SchemaStep {
  keyword: string;
  /** The name or index under the keyword, if it has several subschemas. */
  key: string | undefined;
  pointer: string;
}

/** Splits a pointer into a schema. Only this can tell a keyword from a property that is named like one. */
export function schemaSteps(pointer: string): SchemaStep[] {
  const keys = splitPointer(pointer);
  const steps: SchemaStep[] = [];
  while (keys.length > 0) {
    const hasKey = KEYWORDS.get(keys[0] as string)?.holds === "named" || /^\d+$/.test(keys[1] ?? "");
    const step = keys.splice(0, hasKey ? 2 : 1) as [string, string?];
    const [keyword, key] = step;
    steps.push({ keyword, key, pointer: joinPointer(steps.at(-1)?.pointer ?? "", ...(step as string[])) });
  }
  return steps;
}

export const isProperty = (step: SchemaStep): step is SchemaStep & { key: string } =>
  step.keyword === "properties" && step.key !== undefined;

/** The pointer of the nearest property at or above a location. Empty if there is none. */
export const nearestProperty = (pointer: string): string =>
  schemaSteps(pointer).findLast(isProperty)?.pointer ?? "";
