import { transform } from "sucrase";
import { attempt, messageOf } from "../engine/errors.ts";
import { bisect } from "../engine/lists.ts";
import { CodeError, SOURCE_NAME } from "./code-error.ts";

const PREAMBLE = /^(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/|import\b[^"'(]*["'][^"'\n]*["'];?)*/;
/** A raw shape or a nameless function: expressions that cannot start a statement. */
const BARE_EXPRESSION = /^(?:\{|function\s*[(<])/;
const EXPORT_DEFAULT = ";export default ";

/** Like `Function`, but the body may use `await` at the top level. */
const AsyncFunction = (async () => {}).constructor;

/** Compiles TypeScript to a CommonJS script, keeping line numbers. Throws a CodeError for bad syntax. */
export function compile(source: string): string {
  const code = source.replace(/^\s*#!/, (start) => start.replace("#!", "//"));
  const preamble = PREAMBLE.exec(code)?.[0] ?? "";
  const body = code.slice(preamble.length);
  const inserted = BARE_EXPRESSION.test(body) ? EXPORT_DEFAULT : "";
  let script: string;
  try {
    script = transform(preamble + inserted + body, {
      transforms: ["typescript", "imports"],
      disableESTransforms: true,
    }).code;
  } catch (error) {
    const { loc } = error as { loc?: { line: number; column: number } };
    const shift = loc?.line === preamble.split("\n").length ? inserted.length : 0;
    const reason = messageOf(error).replace(/ \(\d+:\d+\)$/, "");
    throw new CodeError(reason, loc?.line ?? null, loc ? Math.max(1, loc.column - shift) : null);
  }
  const reason = syntaxErrorIn(script);
  if (reason === undefined) return script;
  // A SyntaxError has no position, so search for the shortest prefix of the script that has the same error.
  const lines = script.split("\n");
  const line = bisect(lines.length, (count) => syntaxErrorIn(lines.slice(0, count).join("\n")) === reason);
  throw new CodeError(reason, line);
}

/** The names, keywords and numbers in a piece of code. */
export const wordsOf = (code: string): string[] => code.split(/[^\w$]+/);

interface Script {
  text: string;
  expose(reader: (name: string) => unknown): void;
  /** Its top-level names and their values. A name from an inner scope or a comment has no value. */
  declared(): [string, unknown][];
}

/** Adds a prologue to a compiled script, so that its variables can be read. Run `text` with `expose` as `__expose`. */
export function withLookup(script: string, wrap = (body: string): string => body): Script {
  const prologue = '"use strict";__expose((__name) => eval(__name));';
  const declarations = script.matchAll(/\b(?:function|class|const|let|var)\s+([\w$]+)/g);
  const names = new Set(Array.from(declarations, ([, name = ""]) => name));
  let lookup = (_name: string): unknown => undefined;
  return {
    text: `${wrap(prologue + script.replace(/^"use strict";/, ""))}\n//# sourceURL=${SOURCE_NAME}`,
    expose(reader) {
      lookup = reader;
    },
    declared: () => Array.from(names, (name) => [name, attempt(() => lookup(name))]),
  };
}

/** Sucrase lets some errors through, such as a name declared twice. This parses the script and does not run it. */
function syntaxErrorIn(script: string): string | undefined {
  try {
    AsyncFunction(script);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
