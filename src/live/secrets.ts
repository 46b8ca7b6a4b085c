import { hideSecrets } from "../engine/text.ts";

const SECRET_NAME =
  /(?:^|[^a-z])(?:(?:api|access)?keys?|pat|auth|dsn|pass|pwd)(?![a-z])|token(?!s|iz)|secret|passw|passphrase|authorization|credential|cookie|session|signature/;
/** A name that ends so holds a fact about a secret, such as `AUTH_METHOD` or `TOKEN_FILE`. */
const ABOUT_SECRET =
  /(?:^|[^a-z])(?:type|method|mode|source|provider|scopes?|name|header|path|file|dir|sock|url|uri)$|^(?:old)?pwd$/;
/** Settings of a shell, a package manager or CI, whose values may look random and are not secret. */
const EVERYDAY_NAME = /^(?:npm_|LC_|XDG_|GITHUB_|RUNNER_|NODE_|TERM|LS_COLORS|HOSTNAME$)/;

function namesSecret(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  return SECRET_NAME.test(words) && !ABOUT_SECRET.test(words);
}

/** Letters and digits as a generator mixes them, and not as in `us-east-1`, a path or an address. */
function looksGenerated(value: string): boolean {
  if (value.length < 12 || !/^[\w+=~-][\w.+/=~-]*$/.test(value) || !/\d/.test(value)) return false;
  const isMixedCase = /[a-z]/.test(value) && /[A-Z]/.test(value);
  return isMixedCase || /[a-z\d]{16}|[\da-f]{8}(?:-[\da-f]{4}){3}/i.test(value);
}

/** The values that must never be printed or shared, though a server may echo them. */
export class Secrets {
  readonly #values = new Set<string>();

  /** A header or an environment variable. */
  add(name: string, value: string): void {
    if (/^[a-z][a-z+]*:\/\//i.test(value)) this.addUrl(value);
    const isNamed = namesSecret(name) && !/^(?:true|false)$/i.test(value);
    if (!isNamed && EVERYDAY_NAME.test(name)) return;
    // `Bearer x`, `a=x; b=y` and a key of many lines may each be echoed in part.
    for (const part of [value, ...value.split(/[\s;=]+/)]) {
      const isTelling = part.length >= 8 || part === value || value.endsWith(` ${part}`);
      if (isNamed ? isTelling : looksGenerated(part)) this.#remember(part);
    }
  }

  /** The credentials of a URL, and what may be a key in its path or query. */
  addUrl(address: string): void {
    if (!URL.canParse(address)) return;
    const url = new URL(address);
    for (const part of [url.password || url.username, ...url.pathname.split("/").filter(looksGenerated)]) {
      this.#remember(part);
      this.#remember(decoded(part));
    }
    for (const [name, value] of url.searchParams) this.add(name, value);
  }

  /** The arguments of a command: `--token=x`, `--api-key x`, `NAME=x`, `Name: x`, or a URL. */
  addArguments(args: readonly string[]): void {
    for (const [index, arg] of args.entries()) {
      const [, name = "", value = ""] = /^([\w-]+)(?:=|:\s*)(.+)$/s.exec(arg) ?? [];
      const flag = args[index - 1] ?? "";
      if (namesSecret(name)) this.add(name, value);
      else if (flag.startsWith("-") && namesSecret(flag) && !arg.startsWith("-")) this.add(flag, arg);
      this.addUrl(arg);
      this.addUrl(value);
    }
  }

  /** For a server's own words. */
  hide(text: string): string {
    return hideSecrets(text, [...this.#values]);
  }

  /** Those that a tool list gives away. A stand-in such as `test` is no secret, and may be part of any name. */
  foundIn(catalog: string): string[] {
    return [...this.#values].filter(
      (value) => value.length >= 8 && !/^[A-Za-z][a-z]{0,11}$|^\d+$/.test(value) && catalog.includes(value),
    );
  }

  #remember(value: string): void {
    if (value.length < 4) return;
    this.#values
      .add(value)
      .add(JSON.stringify(value).slice(1, -1))
      .add(new URLSearchParams({ v: value }).toString().slice(2));
  }
}

/** Percent escapes undone, where they are valid. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
