import { existsSync } from "node:fs";
import { findSourceMap } from "node:module";
import { fileURLToPath } from "node:url";
import { memoize } from "../engine/cache/memoize.ts";
import type { CallSite } from "../engine/hosts/observed/types.ts";
import { isLibraryFile } from "./instrument.ts";

/** Enough frames to get past zod, the SDK and a few of the user's helper functions. */
const STACK_DEPTH = 14;

const stacks = new WeakMap<object, { stack?: unknown }>();

/** Records the stack that created a schema or a tool. This is cheap, because V8 formats a stack only when it is read. */
export function rememberCaller(created: object, callee: (...args: never[]) => unknown): void {
  if (stacks.has(created)) return;
  const trace = {};
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_DEPTH;
  Error.captureStackTrace(trace, callee);
  Error.stackTraceLimit = stackTraceLimit;
  stacks.set(created, trace);
}

export const callSitesOf = memoize((created: object): CallSite[] =>
  framesOf(stacks.get(created)).flatMap(toUserSite),
);

function framesOf(trace: { stack?: unknown } | undefined): NodeJS.CallSite[] {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_error, frames) => frames;
  const frames = trace?.stack;
  Error.prepareStackTrace = prepareStackTrace;
  return Array.isArray(frames) ? frames : [];
}

const PRELOAD_FILE = fileURLToPath(import.meta.url);

function toUserSite(frame: NodeJS.CallSite): CallSite[] {
  const script = frame.getFileName();
  if (!script || script.startsWith("node:") || script === PRELOAD_FILE || isLibraryFile(script)) return [];
  const generated = {
    file: pathOf(script),
    line: frame.getLineNumber() ?? 1,
    column: frame.getColumnNumber() ?? 1,
  };
  const entry = findSourceMap(script)?.findEntry(generated.line - 1, generated.column - 1);
  if (!entry || !("originalSource" in entry) || !entry.originalSource) return [generated];
  const file = pathOf(entry.originalSource);
  // A published package often has source maps but no sources.
  if (!existsSync(file)) return [generated];
  return [{ file, line: entry.originalLine + 1, column: entry.originalColumn + 1 }];
}

function pathOf(script: string): string {
  return script.startsWith("file:") ? fileURLToPath(script) : script;
}
