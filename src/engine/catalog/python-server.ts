import { valueAt } from "../json/pointer.ts";
import type { Tool } from "./types.ts";

/** The official `mcp` package, or FastMCP 3. Both check a call with pydantic, and not with the published schema. */
export type PythonServer = "python-mcp" | "fastmcp";

export function pythonServerOf({ inputSchema, extras = {} }: Tool): PythonServer | undefined {
  const { $schema, title, additionalProperties } = inputSchema;
  if ($schema !== undefined) return undefined;
  // The package names the arguments after the function. A class, as in `SearchArguments`, is the author's own.
  if (typeof title === "string" && /^[a-z_]\w*Arguments$/.test(title)) return "python-mcp";
  return additionalProperties === false && valueAt(extras, "/_meta/fastmcp") ? "fastmcp" : undefined;
}
