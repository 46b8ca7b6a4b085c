import { linesOfCode } from "../../sandbox/recognize.ts";

/** A comma, and the start of a function. */
const HANDLER = /^,\s*(?:async\b|function\b|\(|[\w$]+\s*=>)/;

/**
 * The call that registers a tool, from its first line in a server's source, without the handler. The rest of the file
 * may hold keys, so this gives nothing if the end of the call is not found.
 */
export function registrationCode(source: string, line: number, tool: string): string | undefined {
  const text = source
    .split("\n")
    .slice(line - 1)
    .join("\n");
  // Without strings, comments and the escapes of regular expressions, each bracket is code.
  const code = linesOfCode(source)
    .slice(line - 1)
    .join("\n")
    .replace(/\\./g, "  ");
  const call = /(?:[\w$]+\s*)?\.\s*(?:registerTool\w*|tool)\s*\(/.exec(code) ?? /[\w$.]+\s*\(/.exec(code);
  if (!call) return undefined;

  let depth = 1;
  for (let index = call.index + call[0].length; index < code.length; index++) {
    const char = code.charAt(index);
    if ("([{".includes(char)) depth++;
    if (")]}".includes(char)) depth--;
    const isHandler = depth === 1 && char === "," && HANDLER.test(code.slice(index));
    if (depth > 0 && !isHandler) continue;
    const registration = `${text.slice(call.index, index)}${isHandler ? ", /* handler left out */" : ""});`;
    return registration.includes(tool) ? registration : undefined;
  }
  return undefined;
}
