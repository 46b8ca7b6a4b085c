/** The entry point `wiretype/zod`: the converter alone, with no React, Monaco or MCP SDK. */
export { ToZodError } from "./engine/converters/faithful/error.ts";
export { toZod } from "./engine/converters/faithful/index.ts";
export type { ToZodOptions, ToZodWarning } from "./engine/converters/faithful/options.ts";
export type { ToolSchema } from "./engine/converters/faithful/tool-schema.ts";
export { keywords } from "./engine/converters/faithful/zod/keywords-check.ts";
export { resilient } from "./engine/converters/faithful/zod/resilient.ts";
