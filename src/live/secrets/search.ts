import { bytesToHex } from "@noble/hashes/utils";
import { type Certainty, isReadable } from "./classify.ts";

export interface Secret {
  /** The variable, header or flag that holds it. Safe to print. */
  name: string;
  value: string;
  certainty: Certainty;
}

export interface Match {
  secret: Secret;
  start: number;
  end: number;
}

export type Search = (text: string) => Match[];

/** The shortest part of a secret that is searched for. */
const PART_LENGTH = 8;
/** In base64, this many characters at each end mix the secret's bits with those of the text around it. */
const BASE64_MARGIN = 3;

interface Part {
  secret: Secret;
  margin: number;
}

/** Finds secrets in a text: whole, encoded, in another letter case, or cut. Matches may overlap. */
export function createSearch(secrets: readonly Secret[]): Search {
  const patterns = secrets.map((secret) => ({ secret, pattern: wholePattern(secret) }));
  const parts = new Map<string, Part>();
  for (const secret of secrets.filter(({ certainty }) => certainty === "certain")) {
    const addParts = (form: string, margin: number): void => {
      for (let end = PART_LENGTH; end <= form.length; end++)
        parts.set(lowerCase(form.slice(end - PART_LENGTH, end)), { secret, margin });
    };
    const bytes = new TextEncoder().encode(secret.value);
    for (const form of [...escapedForms(secret.value), bytesToHex(bytes)]) addParts(form, 0);
    for (const form of base64Forms(bytes)) addParts(form, BASE64_MARGIN);
  }
  return (text) => [
    ...patterns.flatMap(({ secret, pattern }) =>
      Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
        secret,
        start: index,
        end: index + found.length,
      })),
    ),
    ...(parts.size === 0 ? [] : findParts(text, parts)),
  ];
}

/** A possible secret counts only as a whole word, so `test` is not found in `latest`. */
function wholePattern({ value, certainty }: Secret): RegExp {
  const forms = escapedForms(value)
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("|");
  return certainty === "certain"
    ? new RegExp(forms, "gi")
    : new RegExp(`(?<![A-Za-z\\d](?<!%..|\\\\[nt]))(?:${forms})(?![A-Za-z\\d])`, "g");
}

function findParts(text: string, parts: Map<string, Part>): Match[] {
  const lower = lowerCase(text);
  const matches: (Match & Part)[] = [];
  for (let end = PART_LENGTH; end <= lower.length; end++) {
    const start = end - PART_LENGTH;
    const part = parts.get(lower.slice(start, end));
    if (!part) continue;
    const last = matches.at(-1);
    if (last && last.end === end - 1) last.end = end;
    else matches.push({ ...part, start, end });
  }
  // A readable part, such as `github_pat_`, is often public. It counts only when it is most of the secret.
  return matches
    .filter(
      ({ secret, start, end }) =>
        !isReadable(text.slice(start, end)) || (end - start >= 12 && end - start > secret.value.length / 2),
    )
    .map((match) => withMargin(text, match));
}

function withMargin(text: string, { secret, start, end, margin }: Match & Part): Match {
  const before = /[\w+/-]*$/.exec(text.slice(Math.max(0, start - margin), start))?.[0] ?? "";
  const after = /^[\w+/=-]*/.exec(text.slice(end, end + margin))?.[0] ?? "";
  return { secret, start: start - before.length, end: end + after.length };
}

/** Lowercases only ASCII letters, since lowercasing others may change the text's length. */
function lowerCase(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The value itself, and the value escaped for JSON, for JSON inside JSON, and for a URL. */
function escapedForms(value: string): string[] {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const inQuery = new URLSearchParams({ v: value }).toString().slice(2);
  return [
    ...new Set([
      value,
      inJson(value),
      inJson(value).replaceAll("/", "\\/"),
      inJson(inJson(value)),
      inQuery,
      inQuery.replaceAll("+", "%20"),
    ]),
  ];
}

/** Base64 encodes a value in three ways, depending on its byte offset in the text. Each has a URL-safe variant. */
function base64Forms(bytes: Uint8Array): string[] {
  return [0, 1, 2]
    .map((offset) => btoa(Array.from(bytes.slice(offset), (byte) => String.fromCharCode(byte)).join("")))
    .flatMap((form) => [form, form.replaceAll("+", "-").replaceAll("/", "_")]);
}
