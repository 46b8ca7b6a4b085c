const SECRET_NAME = /key|token|secret|pass|auth|credential|cookie|session|signature|dsn/i;
/** Settings of a shell, a package manager or CI, whose values are everyday words and paths. */
const EVERYDAY_NAME =
  /^(?:npm_|LC_|XDG_|GITHUB_|RUNNER_|NODE_|TERM|COLOR)|^(?:LANG|LANGUAGE|USER|USERNAME|LOGNAME|HOSTNAME|TZ|accept|content-type)$/i;
const PATH_START = /^(?:\.{0,2}\/|[a-z]:\\)/i;
const MASK = "[hidden]";

/** The values that must never be printed or shared, though a server may echo them. */
export class Secrets {
  readonly #values = new Set<string>();

  /** A header or an environment variable. */
  add(name: string, value: string): void {
    if (/^[a-z][a-z+]*:\/\//i.test(value)) this.addUrl(value);
    const isSecret = SECRET_NAME.test(name)
      ? value.length >= 4 && !/^(?:true|false)$/i.test(value)
      : value.length >= 8 && !EVERYDAY_NAME.test(name) && !PATH_START.test(value);
    if (!isSecret) return;
    // `Bearer x`, `a=x; b=y` and a key of many lines may each be echoed in part.
    const parts = value.split(/[\s;=]+/).filter((part) => part.length >= 8 || value.endsWith(` ${part}`));
    for (const part of [value, ...parts]) this.#remember(part);
  }

  /** The credentials and query of a URL, and the parts of its path that are long enough to be a key. */
  addUrl(address: string): void {
    if (!URL.canParse(address)) return;
    const url = new URL(address);
    for (const part of [
      url.password || url.username,
      ...url.pathname.split("/").filter(({ length }) => length >= 12),
    ]) {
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
      if (SECRET_NAME.test(name)) this.add(name, value);
      else if (flag.startsWith("-") && SECRET_NAME.test(flag) && !arg.startsWith("-")) this.add(flag, arg);
      this.addUrl(arg);
      this.addUrl(value);
    }
  }

  /** For messages. */
  hide(text: string): string {
    return mask(text, [...this.#values]);
  }

  /** For tool lists, where masking a stand-in such as `test` would change names and enums. */
  hideInCatalog(): (text: string) => string {
    const distinctive = [...this.#values].filter(
      (value) => value.length >= 8 && !/^[A-Za-z][a-z]{0,11}$/.test(value),
    );
    return (text) => mask(text, distinctive);
  }

  #remember(value: string): void {
    if (value.length < 4) return;
    this.#values
      .add(value)
      .add(JSON.stringify(value).slice(1, -1))
      .add(new URLSearchParams({ v: value }).toString().slice(2));
  }
}

function mask(text: string, values: string[]): string {
  const present = values.filter((value) => text.includes(value)).sort((a, b) => b.length - a.length);
  return present.reduce((result, value) => result.replaceAll(value, MASK), text);
}

/** Percent escapes undone, where they are valid. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
