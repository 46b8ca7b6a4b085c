import { transform } from "sucrase";
import { messageOf } from "../engine/errors.ts";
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
  if (reason !== undefined) throw new CodeError(reason, firstLineWith(reason, script));
  return script;
}

/** The names, keywords and numbers in a piece of code. */
export const wordsOf = (code: string): string[] => code.split(/[^\w$]+/);

export type Lookup = (name: string) => unknown;

/** Adds a prologue to a compiled script, which passes `__expose` a function that reads the script's variables. */
export function withLookup(script: string, wrap = (body: string): string => body): string {
  const prologue = '"use strict";__expose((__name) => eval(__name));';
  return `${wrap(prologue + script.replace(/^"use strict";/, ""))}\n//# sourceURL=${SOURCE_NAME}`;
}

/** The top-level declarations of a script that has run, with their values. */
export function declaredNames(script: string, lookup: Lookup): [name: string, value: unknown][] {
  const declarations = script.matchAll(/\b(?:function|class|const|let|var)\s+([\w$]+)/g);
  return [...new Set(Array.from(declarations, ([, name]) => name as string))].flatMap((name) => {
    try {
      return [[name, lookup(name)]];
    } catch {
      // The name was declared in an inner scope, or was in a comment.
      return [];
    }
  });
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

/** A SyntaxError has no position, so this searches for the shortest prefix of the script that has the same error. */
function firstLineWith(reason: string, script: string): number {
  const lines = script.split("\n");
  let [low, high] = [1, lines.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (syntaxErrorIn(lines.slice(0, middle).join("\n")) === reason) high = middle;
    else low = middle + 1;
  }
  return low;
}
