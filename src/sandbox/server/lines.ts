import * as zod4 from "zod";
import * as zod3 from "zod/v3";
import { parentOf } from "../../engine/hosts/observed/part-at.ts";
import type { CallSite, ToolInside, ZodPart } from "../../engine/hosts/observed/types.ts";
import { pastedLinesOf } from "../code-error.ts";
import { PASTED_FILE } from "../protocol.ts";
import { linesOfCode } from "../recognize.ts";

const stacks = new WeakMap<object, Error>();

export function rememberLine(created: object): void {
  if (!stacks.has(created)) stacks.set(created, new Error());
}

/** The pasted lines that created a schema or tool. Compiling moves columns, so `locateInText` finds those later. */
export function sitesOf(created: object): CallSite[] {
  return pastedLinesOf(stacks.get(created)).map((line) => ({ file: PASTED_FILE, line, column: 1 }));
}

/** Runs `work`, and remembers where each zod schema is created meanwhile. */
export async function tracingSchemas<Result>(work: () => Promise<Result>): Promise<Result> {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = Math.max(stackTraceLimit, 30);
  // zod 4 hands each new schema to this hook, and zod 3 assigns `_def` to each.
  Object.assign(zod4.config(), { postProcessor: rememberLine });
  Object.defineProperty(zod3.ZodType.prototype, "_def", {
    configurable: true,
    set(value) {
      Object.defineProperty(this, "_def", { value, writable: true, enumerable: true, configurable: true });
      rememberLine(this);
    },
  });
  try {
    return await work();
  } finally {
    Reflect.deleteProperty(zod4.config(), "postProcessor");
    Reflect.deleteProperty(zod3.ZodType.prototype, "_def");
    Error.stackTraceLimit = stackTraceLimit;
  }
}

const DECLARATION = /^\s*(?:export\s+)?(?:const|let|var|function|return)\b/;

/** Finds in `code` the line and column of each registration and property key, starting from their stack traces. */
export function locateInText(tools: ToolInside[], code: string): ToolInside[] {
  const [lines, rawLines] = [linesOfCode(code), code.split("\n")];
  const matchAt = (line: number, pattern: RegExp): CallSite | undefined => {
    const index = lines[line - 1]?.search(pattern) ?? -1;
    return index < 0 ? undefined : { file: PASTED_FILE, line, column: index + 1 };
  };
  /** Searches up or down from a line, within its statement. */
  const search = (start: CallSite | undefined, step: 1 | -1, pattern: RegExp): CallSite | undefined => {
    for (let line = start?.line ?? 0; line >= 1 && line <= lines.length; line += step) {
      const isBoundary = matchAt(line, DECLARATION) !== undefined;
      if (isBoundary && step === 1 && line !== start?.line) break;
      const site = matchAt(line, pattern);
      if (site || (isBoundary && step === -1)) return site;
    }
    return undefined;
  };
  return tools.map((tool) => {
    const named = tool.registration.find(({ line }) => rawLines[line - 1]?.includes(tool.name));
    const start = named ?? tool.registration[0];
    const registration = start && matchAt(start.line, /\S/);
    const siteOf = (part: ZodPart): CallSite | undefined => {
      if (part.key === undefined) return undefined;
      const key = part.key.replace(/[^\w]/g, "\\$&");
      const written = new RegExp(`(?<![\\w$.])["']?${key}["']?\\s*:`);
      const created = part.sites.at(-1);
      return (
        search(created, -1, written) ??
        search(parentOf(tool, part)?.sites.at(-1), 1, written) ??
        (created && matchAt(created.line, /\S/))
      );
    };
    const listOf = (site: CallSite | undefined): CallSite[] => (site ? [site] : []);
    const parts = tool.parts.map((part) => ({ ...part, sites: listOf(siteOf(part)) }));
    return { ...tool, parts, registration: listOf(registration) };
  });
}
