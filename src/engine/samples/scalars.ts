import { Lru } from "../cache/lru.ts";
import type { Json } from "../json/value.ts";
import { textsFor } from "./pattern-text.ts";
import type { Variant } from "./variant.ts";

/** The most characters, items or keys that a built value has. */
export const MAX_VALUE_SIZE = 5000;

/** Sample strings for each `format`. A second entry is a valid form that strict validators often reject. */
const BY_FORMAT = new Map<Json, string[]>([
  ["date-time", ["2031-03-04T09:15:00Z", "2031-03-04T09:15:00-05:00"]],
  ["date", ["2031-03-04"]],
  ["time", ["09:15:00Z", "09:15:00-05:00"]],
  ["duration", ["PT30M"]],
  ["email", ["ada@example.com"]],
  ["uuid", ["3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b"]],
  ["uri", ["https://example.com/page"]],
  ["url", ["https://example.com/page"]],
  ["uri-reference", ["/page"]],
  ["hostname", ["example.com"]],
  ["ipv4", ["192.0.2.1"]],
  ["ipv6", ["2001:db8::1"]],
  ["json-pointer", ["/items/0"]],
  ["byte", ["aGVsbG8="]],
  ["base64", ["aGVsbG8="]],
  ["json", ["{}"]],
]);

/** Sample strings by property name. The name is first split into lower-case words. */
const BY_NAME: [RegExp, string][] = [
  [/\be?mails?( address)?$/, "ada@example.com"],
  [/\b(url|uri|href|link|website|endpoint)s?$/, "https://example.com/page"],
  [/\b(uuid|guid)s?$/, "3f2b8c1e-5d4a-4e6f-9a7b-1c2d3e4f5a6b"],
  [/\b(date ?time|timestamp|time|at|since|until)$/, "2031-03-04T09:15:00Z"],
  [/\b(date|day|on)$/, "2031-03-04"],
  [/\btime ?zone$/, "Europe/Paris"],
  [/\b(dir|directory|folder|cwd)$/, "docs"],
  [/\b(path|file|file ?name)s?$/, "docs/notes.txt"],
  [/\bcolou?r$/, "#3366ff"],
  [/\b(lang|language|locale)$/, "en"],
  [/\b(user|username|owner|author|login|assignee)s?$/, "ada"],
  [/\b(query|search|pattern|keyword|term)s?$/, "budget"],
  [/\b(title|subject|label|heading)$/, "Quarterly report"],
  [/\b(text|message|body|content|comment|description|note|summary|reason)s?$/, "Looks good to me."],
  [/\bversion$/, "1.0.0"],
  [/\bbranch$/, "main"],
];

const NUMBER_BY_NAME: [RegExp, number][] = [
  [/\b(offset|index|start|skip)$/, 0],
  [/\b(limit|size|count|top|max|results|width|height|end)\b/, 10],
];
const MAX_NAME_LENGTH = 100;

/** Values that suit a key, guessed from its name. */
interface Guess {
  text: string;
  number: number | undefined;
}

/** A cache, since large catalogs repeat the same property names in every tool. */
const guesses = new Lru<string, Guess>(4000);

function guessFor(name: string): Guess {
  return guesses.getOrCreate(name, () => {
    const words = name
      .slice(-MAX_NAME_LENGTH)
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .replace(/[^a-zA-Z\d]+/g, " ")
      .trim()
      .toLowerCase();
    const owner = /(?:^|(\w+) )ids?$/.exec(words);
    const text = owner ? `${owner[1] ?? "id"}-1` : BY_NAME.find(([pattern]) => pattern.test(words))?.[1];
    return { text: text ?? "example", number: NUMBER_BY_NAME.find(([pattern]) => pattern.test(words))?.[1] };
  });
}

/** The `nth` distinct value that a scalar or enumerated variant admits, or its last one if it has fewer. */
export function scalarFor(variant: Variant, name: string, nth: number): Json | undefined {
  const found = new Set<Json>();
  for (const candidate of candidates(variant, name, nth)) {
    if (!found.has(candidate) && variant.admits(candidate) && found.add(candidate).size > nth) break;
  }
  return [...found].at(-1);
}

function* candidates(variant: Variant, name: string, nth: number): Generator<Json> {
  for (const { schema } of variant.parts) {
    if (Array.isArray(schema.examples)) yield* schema.examples;
    if (schema.default !== undefined && schema.default !== "") yield schema.default;
  }
  const { choices, type } = variant;
  if (choices) yield* choices;
  else if (type === "string") yield* strings(variant, guessFor(name).text, nth);
  else if (type === "boolean") yield* [true, false];
  else if (type === "null") yield null;
  else yield* numbers(variant, guessFor(name).number, nth);
}

function* strings(variant: Variant, plain: string, nth: number): Generator<string> {
  const formatted = BY_FORMAT.get(variant.all("format")[0] ?? null) ?? [];
  yield* formatted;
  // A made-up variation would not match the format.
  if (formatted.some((text) => variant.admits(text))) return;
  const minLength = Math.max(0, variant.limit("minLength"));
  if (minLength > MAX_VALUE_SIZE) return;
  const fit = (text: string): string => text.padEnd(minLength, "x").slice(0, variant.limit("maxLength"));
  yield plain;
  for (const pattern of variant.all("pattern")) {
    yield* [...BY_FORMAT.values()].flat();
    for (const text of textsFor(String(pattern), minLength)) yield* [text, fit(text)];
  }
  yield fit(plain);
  for (let i = 2; i < nth + 3; i++) yield* [fit(`${plain}-${i}`), fit(String(i))];
}

function* numbers(variant: Variant, guess: number | undefined, nth: number): Generator<number> {
  if (guess !== undefined) yield guess;
  const low = Math.max(variant.limit("minimum"), variant.limit("exclusiveMinimum"));
  const high = Math.min(variant.limit("maximum"), variant.limit("exclusiveMaximum"));
  const step = Number.isFinite(variant.limit("multipleOf")) ? variant.limit("multipleOf") : 1;
  const start = Math.ceil(Math.min(Math.max(1, low), high) / step);
  for (let i = 0; i < nth + 12; i++) {
    for (const count of [start + i, start - i]) yield Number((count * step).toPrecision(15));
  }
  yield* [(low + high) / 2, low, high].filter(Number.isFinite);
}
