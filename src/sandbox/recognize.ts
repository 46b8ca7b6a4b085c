/** Classifies pasted text without running it. */
import type { OwnCodeId } from "../case/case.ts";
import type { SdkVersion } from "../engine/hosts/converters/types.ts";
import type { ZodVersion } from "../engine/hosts/observed/types.ts";

/** Longer text is a catalog, and is not searched. */
const MAX_CODE_LENGTH = 1_000_000;

const COMMENTS = /^[ \t]*\/\*[\s\S]*?\*\/|(?:^|\s)\/\/.*/gm;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

const COMMENTS_AND_STRINGS = new RegExp(
  String.raw`\/\/.*|\/\*[\s\S]*?\*\/|\`(?:[^\`\\]|\\[\s\S])*\`|${STRINGS.source}`,
  "g",
);

/** The lines of code with comments and strings blanked, except quoted keys. Everything keeps its column. */
export function linesOfCode(code: string): string[] {
  const blanked = code.replace(COMMENTS_AND_STRINGS, (text, index: number) =>
    code[index + text.length] === ":" ? text : text.replace(/./g, " "),
  );
  return blanked.split("\n");
}

/** Matches code that creates an MCP server or registers a tool. */
export const SERVER_CODE =
  /\bnew\s+\(?(?:[\w$]+\.)?(?:Mcp)?Server\)?\s*\(|\bregisterTool(?:Task)?\s*[(<]|\.tool\s*[(<]|\.setRequestHandler\s*\(/;
const ZOD_CALL = /\bz\s*\.\s*(?:coerce\.|iso\.)?\w+\s*\(/;
const STATEMENT =
  /^[ \t]*(?:(?:import|export|const|let|var|function|async|await|class)\s|[\w$.]+\s*\(|z\s*$)/m;
/** What may come before a value at the top level. */
const BINDING = String.raw`^(?:export\s+)?(?:default\s+|(?:const [^=\n]*|module\.exports\s*)=\s*)?`;
const FUNCTION = new RegExp(`${BINDING}(?:async\\s+)?(?:function\\b|\\(|[\\w$]+\\s*=>)`, "m");
const SCHEMA = new RegExp(`${BINDING}(?:z\\s*\\.|\\{\\s*[\\w$"]+:\\s*z\\s*\\.)`, "m");
/** Matches a YAML catalog or a stack trace. These may quote code, but are not code. */
const QUOTES_CODE = /^(?:tools|name|- name):|^[ \t]+at .*:\d+:\d+\)?$/m;

export function isPythonServer(text: string): boolean {
  return /^(?:from (?:fast)?mcp\b[\w.]* import |@\w+\.(?:tool|list_tools)\b)/m.test(text);
}

/** The kind of pasted code: converter, zod schema or server. Prefers `chosen` if unclear. Undefined if not code. */
export function slotOfCode(text: string, chosen: OwnCodeId = "own-zod"): OwnCodeId | undefined {
  if (text.length > MAX_CODE_LENGTH || isPythonServer(text)) return undefined;
  const code = text.replace(STRINGS, '""').replace(COMMENTS, "");
  if (QUOTES_CODE.test(code) && !/^(?:import|export|const)\s/m.test(code)) return undefined;
  const [hasFunction, hasSchema] = [FUNCTION.test(code), SCHEMA.test(code)];
  if (!STATEMENT.test(code) && !hasSchema) return undefined;
  if (SERVER_CODE.test(code)) return "own-server";
  if (!ZOD_CALL.test(code)) return undefined;
  if (hasSchema && !hasFunction) return "own-zod";
  if (hasFunction && !hasSchema) return chosen === "own-b" ? chosen : "own";
  return chosen === "own-server" ? "own-zod" : chosen;
}

function importsOf(code: string): string[] {
  const imports = code
    .replace(COMMENTS, "")
    .matchAll(/\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g);
  return Array.from(imports, ([, name]) => name as string);
}

/** A package that converts only zod 3. */
export const ZOD_3_CONVERTER = "zod-to-json-schema";

/** The version of zod, if the code's imports show one. */
export function zodImportedBy(code: string): ZodVersion | undefined {
  const names = importsOf(code).filter((name) => /^zod(?:\/|$)/.test(name));
  if (names.length === 0 || names.includes("zod"))
    return importsOf(code).includes(ZOD_3_CONVERTER) ? 3 : undefined;
  return names.includes("zod/v3") ? 3 : 4;
}

/** Matches what only zod 3 has. zod 4 throws on the functions, and ignores the options. */
export const ZOD_3_ONLY =
  /\b(?:deepPartial|nonstrict|ostring|onumber|oboolean|cidr|ip)(?=\()|\b(?:required_error|invalid_type_error|errorMap)\b/;

/** Matches an import of SDK 1.x, including the relative paths that the SDK's own examples use. */
const SDK_1_MODULE = /^(?:@modelcontextprotocol\/sdk\/|(?:\.\.\/){2,}(?=server\/|types\.js$))/;

export function sdkOfModule(name: string): SdkVersion | undefined {
  if (name === "@modelcontextprotocol/server") return 2;
  return SDK_1_MODULE.test(name) ? 1 : undefined;
}

/** The SDK that the code is written for, if that can be seen. */
export function sdkImportedBy(code: string): SdkVersion | undefined {
  const versions = importsOf(code).map(sdkOfModule);
  if (versions.includes(2)) return 2;
  // 2.x removed `tool()`.
  return versions.includes(1) || /\.tool\s*\(/.test(code) ? 1 : undefined;
}
