/**
 * Compares what two schemas require of a string: its length, its patterns and its formats. The reference validator
 * does not check `format`, but zod and pydantic enforce theirs, so a review must.
 */
import * as z from "zod";
import { Lru } from "../../cache/lru.ts";
import { fitsFormat, isStringFormat } from "../../clients/ajv/formats.ts";
import { ENDS, sizeLimit, stringPatterns } from "../../diff/limits.ts";
import { valueIn } from "../../json/pointer.ts";
import { getOwn, type Json, type JsonObject } from "../../json/value.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { everyVariantOf, type Variant } from "../../samples/variant.ts";
import type { MergedSchema, Part } from "../../schema/merge/merger.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { validateNode } from "../../schema/validator.ts";
import type { Schema } from "../../schema/walk.ts";
import type { StringQuery, shortestString } from "./automata.ts";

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

/** zod 3 publishes these formats alone, and zod 4 with a `pattern` for the same check. */
const ZOD_FORMATS: Record<string, () => z.ZodStringFormat> = {
  email: z.email,
  uuid: z.uuid,
  "date-time": z.iso.datetime,
  date: z.iso.date,
  time: z.iso.time,
  duration: z.iso.duration,
  ipv4: z.ipv4,
  ipv6: z.ipv6,
};

/** The pattern that zod 4 writes for a format, if it writes one. */
function zodPatternOf(format: string): string[] {
  const pattern = getOwn(ZOD_FORMATS, format)?.().def.pattern;
  return pattern ? [pattern.source] : [];
}

/** The format that rejects a string, if a format does so in every branch that would otherwise accept it. */
export function violatedFormat(variants: Variant[], value: Json): string | undefined {
  if (typeof value !== "string") return undefined;
  const missed = variants
    .filter((variant) => variant.mayAdmit(value))
    .map((variant) =>
      // Validators differ on formats, so a schema's own `pattern` or `enum` takes precedence.
      variant.choices || variant.has("pattern")
        ? undefined
        : formatsOf(variant).find((format) => !fitsFormat(format, value)),
    );
  return missed.includes(undefined) ? undefined : missed[0];
}

/** True for a string that the sender's own format may have rejected too, so that it shows no change. */
export function violatesOwnFormat(
  sender: ValuePosition,
  receiver: ValuePosition,
  value: Json | undefined,
): boolean {
  if (typeof value !== "string") return false;
  const own = sender.variants;
  const others = receiver.variants.filter(({ type, choices }) => type === "string" && !choices);
  if (others.length === 0) return false;
  if (violatedFormat(own, value) !== undefined) return true;
  const missed = violatedFormat(others, value);
  if (missed !== undefined && own.some((variant) => formatsOf(variant).includes(missed))) return true;
  // A bare format counts as zod's pattern for it, so that an upgrade from zod 3 to zod 4 is no change.
  const violatesPattern = (format: string): boolean =>
    others.some((other) => formatsOf(other).includes(format)) &&
    zodPatternOf(format).some((pattern) => compilePattern(pattern)?.test(value) === false);
  return own.some(
    (variant) => !variant.choices && !variant.has("pattern") && formatsOf(variant).some(violatesPattern),
  );
}

/** False when another branch of a union, at this position or at an ancestor, accepts the string. */
export function violatesFormatInAllBranches(position: ValuePosition, whole: JsonObject | undefined): boolean {
  const text = valueIn(whole, position.path);
  const branchesAt = ({ parent, merged, path }: ValuePosition): Variant[] => {
    if (!parent) return everyVariantOf(merged);
    const around = valueIn(whole, parent.position.path) as Json;
    return branchesAt(parent.position)
      .filter((variant) => variant.mayAdmit(around))
      .filter(({ parts }) => parts.every(({ schema }) => validateNode(schema, around).valid !== false))
      .flatMap((variant) => everyVariantOf(variant.child(path.at(-1) as string | number)));
  };
  return typeof text === "string" && violatedFormat(branchesAt(position), text) !== undefined;
}

/** The formats that `ajv-formats` knows. Any other is only an annotation. */
export function formatsOf({ parts }: { parts: Part[] }): string[] {
  return parts.map(({ schema }) => String(schema.format)).filter(isStringFormat);
}
