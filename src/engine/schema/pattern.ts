import { Lru } from "../cache/lru.ts";
import { attempt } from "../errors.ts";
import { isObject, type JsonObject } from "../json/value.ts";

const compiled = new Lru<string, RegExp | null>(1000);

/**
 * Compiles a schema's pattern, or gives undefined when it is no regular expression.
 * The specification asks for Unicode mode, but real catalogs hold escapes such as `\_` that only the older mode reads.
 */
export function compilePattern(pattern: string): RegExp | undefined {
  const compile = (flags: string): RegExp | undefined => attempt(() => new RegExp(pattern, flags));
  return compiled.getOrCreate(pattern, () => compile("u") ?? compile("") ?? null) ?? undefined;
}

/** The pattern with each `\/` written as `/`. `RegExp.source` adds those escapes. */
export function withPlainSlashes(pattern: string): string {
  return pattern.replace(/\\./gs, (escaped) => (escaped === "\\/" ? "/" : escaped));
}

/** The first of a subschema's own patterns that is no regular expression. */
export function brokenPatternOf({ pattern, patternProperties }: JsonObject): string | undefined {
  const patterns = [pattern, ...(isObject(patternProperties) ? Object.keys(patternProperties) : [])];
  return patterns.find((each): each is string => typeof each === "string" && !compilePattern(each));
}
