/** Compares what two schemas require of a string: its length, its patterns and its formats. */
import { Lru } from "../../cache/lru.ts";
import { stringPatterns } from "../../diff/limits.ts";
import { keywordValues } from "../../schema/merge/members.ts";
import type { Part } from "../../schema/merge/merger.ts";
import type { Schema } from "../../schema/walk.ts";
import type { StringQuery, shortestString } from "./automata.ts";
import { formatsOf, zodPatternOf } from "./formats.ts";

/** A merged schema, or one variant of it. */
interface StringSchema {
  parts: Part[];
}

interface StringRules {
  patterns: string[];
  formats: string[];
  minLength: number;
  maxLength: number;
}

const answers = new Lru<string, { text: string | null | undefined }>(500);

export class StringComparer {
  readonly #search: typeof shortestString | undefined;

  /** Loads the automata only if one of the schemas has a pattern. */
  static async for(...schemas: Schema[]): Promise<StringComparer> {
    const hasPattern = JSON.stringify(schemas).includes('"pattern');
    return new StringComparer(hasPattern ? (await import("./automata.ts")).shortestString : undefined);
  }

  private constructor(search: typeof shortestString | undefined) {
    this.#search = search;
  }

  /** True only if it is certain that `outer` accepts every string that `inner` does. */
  isSubset(inner: StringSchema, outer: StringSchema): boolean {
    const [own, other] = [rulesOf(inner), rulesOf(outer)];
    // Validators differ on formats, so a schema's own `pattern` takes precedence.
    const hasNewFormat =
      other.patterns.length === 0 && other.formats.some((name) => !own.formats.includes(name));
    return !hasNewFormat && this.#counterexamples(own, other).every((text) => text === null);
  }

  /** Strings that `inner` accepts and `outer` rejects. Formats are not checked. */
  examples(inner: StringSchema, outer: StringSchema): string[] {
    return this.#counterexamples(rulesOf(inner), rulesOf(outer)).filter((text) => typeof text === "string");
  }

  /** For each stricter rule of `other`: a string that breaks it, null if there is none, or undefined if undecided. */
  #counterexamples(own: StringRules, other: StringRules): (string | null | undefined)[] {
    const matching = own.patterns.length > 0 ? own.patterns : own.formats.flatMap(zodPatternOf);
    const find = (query: Partial<StringQuery>, maxLength = own.maxLength): string | null | undefined => {
      const full = { matching, minLength: own.minLength, ...query };
      const search = this.#search;
      const text = search && answers.getOrCreate(JSON.stringify(full), () => ({ text: search(full) })).text;
      // The search returns the shortest match, so if that is too long, there is no counterexample.
      return typeof text === "string" && [...text].length > maxLength ? null : text;
    };
    return [
      ...other.patterns.filter((each) => !matching.includes(each)).map((each) => find({ notMatching: each })),
      ...(other.minLength > own.minLength ? [find({}, Math.min(own.maxLength, other.minLength - 1))] : []),
      ...(other.maxLength < own.maxLength
        ? [find({ minLength: Math.max(own.minLength, other.maxLength + 1) })]
        : []),
    ];
  }
}

function rulesOf(merged: StringSchema): StringRules {
  const numbers = (keyword: string): number[] =>
    keywordValues(merged, keyword).filter((value) => typeof value === "number");
  return {
    patterns: stringPatterns(merged),
    formats: formatsOf(merged),
    minLength: Math.max(0, ...numbers("minLength")),
    maxLength: Math.min(...numbers("maxLength")),
  };
}
