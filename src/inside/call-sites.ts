import { existsSync } from "node:fs";
import { findSourceMap } from "node:module";
import { fileURLToPath } from "node:url";
import type { CallSite } from "../engine/hosts/observed/types.ts";
import { isLibraryFile } from "./instrument.ts";

/** Enough to get out of zod's or the SDK's own calls, and through a few of the user's helpers. */
const STACK_DEPTH = 14;

const stacks = new WeakMap<object, { stack?: unknown }>();
const known = new WeakMap<object, CallSite[]>();

/** Cheap, since V8 reads a stack out only when it is asked for, and the SDK makes thousands of schemas of its own. */
export function rememberCaller(made: object, callee: (...args: never[]) => unknown): void {
  if (stacks.has(made)) return;
  const holder = {};
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_DEPTH;
  Error.captureStackTrace(holder, callee);
  Error.stackTraceLimit = stackTraceLimit;
  stacks.set(made, holder);
}

export function callSitesOf(made: object): CallSite[] {
  const sites = known.get(made) ?? framesOf(stacks.get(made)).flatMap(usersSite);
  known.set(made, sites);
  return sites;
}

function framesOf(holder: { stack?: unknown } | undefined): NodeJS.CallSite[] {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (_error, frames) => frames;
  const frames = holder?.stack;
  Error.prepareStackTrace = prepareStackTrace;
  return Array.isArray(frames) ? frames : [];
}

const PRELOAD_FILE = fileURLToPath(import.meta.url);

function usersSite(frame: NodeJS.CallSite): CallSite[] {
  const script = frame.getFileName();
  if (!script || script.startsWith("node:") || script === PRELOAD_FILE || isLibraryFile(script)) return [];
  const built = {
    file: pathOf(script),
    line: frame.getLineNumber() ?? 1,
    column: frame.getColumnNumber() ?? 1,
  };
  const entry = findSourceMap(script)?.findEntry(built.line - 1, built.column - 1);
  if (!entry || !("originalSource" in entry) || !entry.originalSource) return [built];
  const file = pathOf(entry.originalSource);
  // A published package often has maps, but not the sources that they name.
  return [
    existsSync(file) ? { file, line: entry.originalLine + 1, column: entry.originalColumn + 1 } : built,
  ];
}

function pathOf(script: string): string {
  return script.startsWith("file:") ? fileURLToPath(script) : script;
}
