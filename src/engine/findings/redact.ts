/** Recorded values are private, so what leaves the machine gets a redacted copy. */
import { joinPointer, valueAt } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";

type Shows = (value: Json) => Promise<boolean>;
type Entry = [key: string, value: Json];

const SHORT_TEXT = 40;
/** How many characters a search may try. A problem that needs thousands of parts, such as size, takes a try for each. */
const searchLimit = (size: number): number => 3_000_000 + 20 * size;
const PAST_LIMIT = new Error("The search for a redacted copy is past its limit.");
const DATE = /^\d{4}-\d\d-\d\d/;
/** Words of the protocol, which a content block needs. */
const BLOCK_TYPES = /^(?:text|json|image|audio|resource|resource_link|(?:image|audio|text)\/[a-z]+)$/;
const PROTOCOL_KEYS =
  /^(?:content|structuredContent|isError|resultType|_meta|text|data|blob|mimeType|resource|uri|json)$/;
const HAS_MAP = /"(?:additionalProperties":\{"|patternProperties|propertyNames)/;

/** Replaces every letter and digit, and keeps the shape, so that an address or a timestamp is still one. */
function mask(text: string): string {
  const masked = text.replace(/[^\s!-/:-@[-`{-~]/gu, (character) =>
    /\d/.test(character) ? "0" : /[A-Z]/.test(character) ? "A" : "a",
  );
  if (!/^[\d\s:.TZ+-]+$/.test(text) || !DATE.test(text)) return masked;
  return text.replace(/\d/g, "0").replace(DATE, "2000-01-01");
}

/** Numbers that may fail as this one does, and tell at most its sign and its magnitude. */
function replacementsFor(value: number, published: string): number[] {
  const magnitude = Math.sign(value) * 10 ** Math.floor(Math.log10(Math.abs(value)));
  const own = published.match(/-?\d[\d.]*/g)?.includes(String(value)) ? [value] : [];
  return [0, 1, -1, 0.5, magnitude, magnitude * 10, magnitude + 1 / 3, ...own].filter(Number.isFinite);
}

const isPublishedKey = (key: string, published: string): boolean =>
  PROTOCOL_KEYS.test(key) || published.includes(JSON.stringify(key));

export function isPublicKey(key: string, published: string): boolean {
  // A map's keys are data. Otherwise a plain name is one that the handler's code has, such as an extra key.
  // One capitalised word may be a person or a place.
  const isName = /^(?![A-Z][a-z]+$)[A-Za-z_]+$/.test(key) && !HAS_MAP.test(published);
  return isName || isPublishedKey(key, published);
}

/**
 * The smallest part of a value that still `shows` a problem. No text stays, except what `published` has too.
 * Undefined if the problem needs the private text, or too much of the value.
 */
export async function redact(
  value: Json,
  shows: Shows,
  published: string,
  sample?: Json,
): Promise<Json | undefined> {
  let left = searchLimit(JSON.stringify(value).length);
  const showsWithinLimit: Shows = (smaller) => {
    left -= JSON.stringify(smaller).length;
    return left > 0 ? shows(smaller) : Promise.reject(PAST_LIMIT);
  };
  const smallest = await shrink(value, showsWithinLimit, published, sample).catch((error) => {
    if (error !== PAST_LIMIT) throw error;
  });
  if (smallest === undefined || !(await shows(smallest))) return undefined;
  // An extra key keeps its name only if the problem needs it.
  const masked = maskKeys(smallest, (key) => isPublishedKey(key, published));
  return (await shows(masked)) ? masked : maskKeys(smallest, (key) => isPublicKey(key, published));
}

function maskKeys(value: Json, isKept: (key: string) => boolean): Json {
  const replace = (_: string, part: Json): Json =>
    isObject(part)
      ? Object.fromEntries(Object.entries(part).map(([key, each]) => [isKept(key) ? key : mask(key), each]))
      : part;
  return JSON.parse(JSON.stringify(value, replace));
}

async function shrink(value: Json, shows: Shows, published: string, sample?: Json): Promise<Json> {
  // Replaced text may not match a `pattern`, so the parts of a generated sample are tried first.
  if (sample !== undefined && (await shows(sample))) return sample;
  if (typeof value === "number") {
    for (const other of replacementsFor(value, published)) if (await shows(other)) return other;
    return 0;
  }
  if (typeof value === "string") {
    if (BLOCK_TYPES.test(value) || published.includes(JSON.stringify(value))) return value;
    const short = mask(value.slice(0, SHORT_TEXT));
    return value.length <= SHORT_TEXT || (await shows(short)) ? short : mask(value);
  }
  if (typeof value !== "object" || value === null) return value;

  const build = (entries: Entry[]): Json =>
    isObject(value) ? (Object.fromEntries(entries) as JsonObject) : entries.map(([, item]) => item);
  let kept: Entry[] = Object.entries(value);
  // By halves, since a result may have thousands of items.
  const remove = async (entries: Entry[]): Promise<void> => {
    const removed = new Set(entries);
    const rest = kept.filter((entry) => !removed.has(entry));
    if (await shows(build(rest))) kept = rest;
    else if (entries.length > 1) {
      await remove(entries.slice(entries.length >> 1));
      await remove(entries.slice(0, entries.length >> 1));
    }
  };
  await remove(kept);
  for (const [index, [key, child]] of kept.entries()) {
    const showsWith: Shows = (smaller) => shows(build(kept.with(index, [key, smaller])));
    const part = valueAt(sample ?? null, joinPointer("", key));
    kept[index] = [key, await shrink(child, showsWith, published, part)];
  }
  return build(kept);
}
