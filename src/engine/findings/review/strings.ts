/** Compares what two schemas require of a string: its length, its patterns and its formats. */
import { Lru } from "../../cache/lru.ts";
import { ENDS, sizeLimit, stringPatterns } from "../../diff/limits.ts";
import type { MergedSchema } from "../../schema/merge/merger.ts";
import type { Schema } from "../../schema/walk.ts";
import type { StringQuery, shortestString } from "./automata.ts";
import { formatsOf, zodPatternOf } from "./formats.ts";

export type StringSearch = typeof shortestString;
type Answer = ReturnType<StringSearch>;

const answers = new Lru<string, { text: Answer }>(500);

/** Loads the automata only if one of the schemas has a pattern. Without them, no query is decided. */
export async function stringSearchFor(...schemas: Schema[]): Promise<StringSearch> {
  if (!JSON.stringify(schemas).includes('"pattern')) return () => undefined;
  const { shortestString } = await import("./automata.ts");
  return (query) => answers.getOrCreate(JSON.stringify(query), () => ({ text: shortestString(query) })).text;
}

/** True only if it is certain that `outer` accepts every string that `inner` does. */
export function isStringSubset(inner: MergedSchema, outer: MergedSchema, search: StringSearch): boolean {
  // Validators differ on formats, so a schema's own `pattern` takes precedence.
  const formats = stringPatterns(outer).length === 0 ? formatsOf(outer) : [];
  if (formats.some((name) => !formatsOf(inner).includes(name))) return false;
  return counterexamples(inner, outer, search).every((text) => text === null);
}

/** For each stricter pattern or length of `outer`: a string of `inner` that breaks it, as the search answers. */
export function counterexamples(inner: MergedSchema, outer: MergedSchema, search: StringSearch): Answer[] {
  const [own, other] = [lengthsOf(inner), lengthsOf(outer)];
  const patterns = stringPatterns(inner);
  const matching = patterns.length > 0 ? patterns : formatsOf(inner).flatMap(zodPatternOf);
  const find = (query: Partial<StringQuery>, maxLength = own.max): Answer => {
    const text = search({ matching, minLength: own.min, ...query });
    // The search returns the shortest match, so if that is too long, there is no counterexample.
    return typeof text === "string" && [...text].length > maxLength ? null : text;
  };
  const added = stringPatterns(outer).filter((pattern) => !matching.includes(pattern));
  return [
    ...added.map((notMatching) => find({ notMatching })),
    ...(other.min > own.min ? [find({}, Math.min(own.max, other.min - 1))] : []),
    ...(other.max < own.max ? [find({ minLength: Math.max(own.min, other.max + 1) })] : []),
  ];
}

function lengthsOf(merged: MergedSchema): { min: number; max: number } {
  const [min = 0, max = Infinity] = ENDS.map((end) => sizeLimit(merged, "string", end)?.value);
  return { min, max };
}
