import { attempt } from "../../engine/errors.ts";
import { HIDDEN } from "../../engine/text.ts";
import { classify } from "./classify.ts";
import { createSearch, type Match, type Search, type Secret } from "./search.ts";

/** The secrets that a server was given. They are hidden wherever its output repeats them. */
export class Secrets {
  readonly #byValue = new Map<string, Secret>();
  #search: Search | undefined;
  /** The real text of each default that was hidden, by its property's name and then its hidden text. */
  readonly hiddenDefaults = new Map<string, string>();

  /** Adds the secrets in a header or an environment variable, if it has any. */
  add(name: string, value: string): void {
    if (/^[a-z][a-z+]*:\/\//i.test(value)) this.addUrl(value, name);
    const [, scheme, credentials] = /^(Bearer|Basic|Token) +(\S+)$/i.exec(value) ?? [];
    if (credentials) {
      this.#addValue(name, credentials, "token");
      if (scheme?.toLowerCase() === "basic") this.#addValue(name, basicPassword(credentials), "password");
      return;
    }
    const members = jsonMembers(value);
    for (const [key, member] of members) this.add(key, member);
    if (members.length > 0) return;
    // Pairs, as in a connection string or a cookie.
    for (const [, key = "", inner = ""] of value.matchAll(/([\w-]{1,64})=([^\s;&=]+=*)/g))
      this.add(key, inner);
    this.#addValue(name, value);
    for (const part of value.split(/[\s;,=]+/)) this.#addValue(name, part, "");
  }

  /** Adds a URL's credentials, and anything in its path or query that looks like a key. */
  addUrl(address: string, name = "the URL"): void {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url) return;
    if (url.password) this.#addValue(name, decodePercent(url.password), "password");
    else this.#addValue(name, decodePercent(url.username), "auth");
    for (const segment of url.pathname.split("/")) this.#addValue(name, decodePercent(segment), "");
    for (const [key, value] of url.searchParams) this.add(key, value);
  }

  /** Adds the secrets in command arguments: `--token=x`, `--api-key x`, `NAME=x`, `Name: x`, a URL or a bare key. */
  addArguments(args: readonly string[]): void {
    for (const [index, arg] of args.entries()) {
      const [, name, value] = /^([\w-]+)(?:=|:(?!\/\/)\s*)(.+)$/s.exec(arg) ?? [];
      const flag = args[index - 1] ?? "";
      if (name && value) {
        this.add(name, value);
        // As in `--header=Name: x`.
        this.addArguments([value]);
      }
      if (/^-[\w-]+$/.test(flag) && !arg.startsWith("-")) this.add(flag, arg);
      else if (/^[\w-]+$/.test(arg)) this.#addValue("an argument", arg, "");
      else this.addUrl(arg, "an argument");
    }
  }

  delete({ value }: Secret): void {
    this.#byValue.delete(value);
    this.#search = undefined;
  }

  find(text: string): Match[] {
    this.#search ??= createSearch([...this.#byValue.values()]);
    return this.#search(text);
  }

  /** Replaces each secret with `[hidden]`. Call it before shortening a text: a cut secret may not be found. */
  hide(text: string): string {
    return replaceMatches(text, this.find(text));
  }

  /** Hides secrets in source code, keeping lines and columns. A `possible` secret stays: it may be an identifier. */
  hideInCode(code: string): string {
    return code.replace(/.+/g, (line) => {
      const matches = this.find(line).filter(({ secret }) => secret.certainty === "certain");
      return replaceMatches(line, matches, { keepLength: true });
    });
  }

  /** `kind` is the name by which the value is classified. */
  #addValue(name: string, value: string, kind = name): void {
    const certainty = classify(kind, value);
    if (!certainty || this.#byValue.get(value)?.certainty === "certain") return;
    this.#byValue.set(value, { name, value, certainty });
    this.#search = undefined;
  }
}

export function secretsOfRequest(address: string, headers: Iterable<[string, string]>): Secrets {
  const secrets = new Secrets();
  secrets.addUrl(address);
  for (const [name, value] of headers) secrets.add(name, value);
  return secrets;
}

/** Writes `[hidden]` for each match, and once for matches that overlap. */
export function replaceMatches(text: string, matches: Match[], { keepLength = false } = {}): string {
  const spans: { start: number; end: number }[] = [];
  for (const { start, end } of matches.toSorted((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else spans.push({ start, end });
  }
  const pieces = spans.map(
    ({ start, end }, index) =>
      text.slice(spans[index - 1]?.end ?? 0, start) + HIDDEN.padEnd(keepLength ? end - start : 0, "*"),
  );
  return pieces.join("") + text.slice(spans.at(-1)?.end ?? 0);
}

/** The strings in a JSON object, such as a map of headers, each with its key. Empty for other text. */
function jsonMembers(text: string): [string, string][] {
  const members: [string, string][] = [];
  const collect = (key: string, value: unknown) =>
    typeof value === "string" ? members.push([key, value]) : value;
  if (text.startsWith("{")) attempt(() => JSON.parse(text, collect));
  return members;
}

/** The password in base64 `user:password`. If it is empty, the user name, which is then often an API key. */
function basicPassword(credentials: string): string {
  const [user = "", ...password] = attempt(() => atob(credentials).split(":")) ?? [];
  return password.join(":") || user;
}

/** Undoes percent escapes, where they are valid. */
export function decodePercent(text: string): string {
  return attempt(() => decodeURIComponent(text)) ?? text;
}
