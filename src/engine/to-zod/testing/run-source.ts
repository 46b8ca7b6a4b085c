import { transform } from "sucrase";
import * as z from "zod";
import * as wiretype from "../../../zod.ts";

/** For tests and checks only: runs a generated module, and gives its `inputSchema`. */
export function runSource(source: string): z.ZodType {
  const { code } = transform(source, { transforms: ["typescript", "imports"] });
  const modules: Record<string, unknown> = { zod: z, "wiretype/zod": wiretype };
  const exports = {} as { inputSchema: z.ZodType };
  new Function("require", "exports", code)((name: string) => modules[name], exports);
  return exports.inputSchema;
}
