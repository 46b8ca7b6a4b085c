import type { ZodVersion } from "../engine/hosts/observed/types.ts";
import { isAnyZod } from "../engine/hosts/observed/zod-internals.ts";
import { toCodeError } from "./code-error.ts";
import { compile, withLookup, wordsOf } from "./compile.ts";
import { zodModule } from "./zod-modules.ts";
import { isZodInput } from "./zod-source.ts";

type Exports = Record<string, unknown>;

/**
 * Runs TypeScript as people paste it, and gives its exports. Code that exports nothing gives its last
 * expression or its declarations. This function does not sandbox the code.
 * Throws a CodeError.
 */
export function evaluateModule(code: string, zod: ZodVersion = 4): Exports {
  const script = compile(code);
  const module: { exports: unknown } = { exports: {} };
  const { text, expose, declared } = withLookup(script);
  // A direct eval gives the value of the last expression, and lets the script shadow `z`.
  const run = new Function("z, require, module, exports, __expose, __script", "return eval(__script)");
  const require = (name: string): object => {
    const imported = zodModule(name, zod);
    if (imported) return imported;
    throw new Error(`Only \`zod\` can be imported here, so paste in what you need from \`${name}\`.`);
  };
  try {
    const last: unknown = run(require("zod"), require, module, module.exports, expose, text);
    const exported = normalizeExports(module.exports);
    if (Object.keys(exported).length > 0) return withMainFunction(exported);
    return isUsable(last) ? { default: last } : withMainFunction(mainDeclarations(declared(), script));
  } catch (error) {
    throw toCodeError(error);
  }
}

function isUsable(value: unknown): boolean {
  return typeof value === "function" || isZodInput(value);
}

/** `module.exports = …` of a function or a schema is a default export. */
function normalizeExports(exports: unknown): Exports {
  const isSingle = typeof exports === "function" || isAnyZod(exports);
  return isSingle ? { default: exports } : { ...(exports as Exports) };
}

/** The top-level functions and schemas that no other code uses. The rest are their helpers. */
function mainDeclarations(declared: [string, unknown][], script: string): Exports {
  const isOwn = (name: string, value: unknown): boolean =>
    value !== Reflect.get(globalThis, name) && name !== "require" && !name.startsWith("_");
  const found = declared.filter(([name, value]) => isOwn(name, value) && isUsable(value));
  const unused = found.filter((entry) => isUnused(entry, script));
  return Object.fromEntries(unused.length > 0 ? unused : found.slice(-1));
}

function isUnused([name, value]: [string, unknown], script: string): boolean {
  const mentions = (text: string): number =>
    wordsOf(text.replace(/^\s*(\/\/|\/?\*).*/gm, "")).filter((word) => word === name).length;
  const own = typeof value === "function" ? String(value) : "";
  const declaresItself = own.startsWith("function") && mentions(own.slice(0, own.indexOf("("))) > 0;
  return mentions(script) - mentions(own) <= (declaresItself ? 0 : 1);
}

/** If there is no default export, uses the one exported function that no other exported function calls. */
function withMainFunction(exports: Exports): Exports {
  if ("default" in exports || "convertTool" in exports) return exports;
  const functions = Object.entries(exports).filter(([, value]) => typeof value === "function");
  const usedByAnother = ([name, value]: [string, unknown]): boolean =>
    functions.some(([, other]) => other !== value && wordsOf(String(other)).includes(name));
  const main = functions.length > 1 ? functions.filter((entry) => !usedByAnother(entry)) : functions;
  return main.length === 1 ? { ...exports, default: main[0]?.[1] } : exports;
}
