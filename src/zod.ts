/** The entry point `wiretype/zod`: the converter alone, with no React, Monaco or MCP SDK. */

// First, since the rest would fail on an old zod without saying why.
import "./engine/to-zod/zod/version.ts";

export { ToZodError } from "./engine/to-zod/error.ts";
export { toZod } from "./engine/to-zod/index.ts";
export type { ToZodOptions, ToZodWarning } from "./engine/to-zod/options.ts";
export type { ToolSchema } from "./engine/to-zod/tool-schema.ts";
export { definition } from "./engine/to-zod/zod/definition.ts";
export { keywords } from "./engine/to-zod/zod/keywords-check.ts";
export { orNull } from "./engine/to-zod/zod/or-null.ts";
export { resilient } from "./engine/to-zod/zod/resilient.ts";
