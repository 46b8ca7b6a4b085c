import { digitsAt, stringifyExact } from "../json/digits.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { listedResult } from "./listed.ts";
import type { Tool } from "./types.ts";

/** Tools as the text of a `tools/list` result, with `extras` beside them. */
export function catalogText(tools: Tool[], extras?: JsonObject, malformed?: Json[]): string {
  const digits = Object.fromEntries(
    tools.flatMap((tool, index) => Object.entries(digitsAt(`/tools/${index}`, tool.digits))),
  );
  return `${stringifyExact(listedResult({ tools, extras, malformed }), digits, "  ")}\n`;
}
