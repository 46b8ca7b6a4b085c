import type { OwnCodeId } from "../case/case.ts";
import type { Converter, SdkVersion } from "../engine/hosts/converters/types.ts";
import type { ToolInside, ZodVersion } from "../engine/hosts/observed/types.ts";
import type { JsonObject } from "../engine/json/value.ts";
import type { ConverterReply, ConverterRequest } from "../runtime/remote-converter.ts";

/** Code, and the versions that it runs with unless its imports name them. */
export interface PastedCode {
  id: OwnCodeId;
  code: string;
  zod: ZodVersion;
  sdk: SdkVersion;
}

/** A part of a pasted server that could not be checked. */
export interface Gap {
  message: string;
  line: number | null;
  /** The name of the tool that was not checked. Absent if we cannot know which tools are missing. */
  tool?: string;
}

/** The tools found by running pasted code. Plain JSON. */
export interface Contents {
  /** The code's tools as `tools/list` gives them. They replace the catalog. Absent if the code is a converter. */
  listed?: JsonObject[];
  /** Each tool's zod details, if the code ran on a real `McpServer`. */
  inside?: ToolInside[];
  gaps: Gap[];
}

export interface LoadedCode {
  contents: Contents;
  converter: Converter;
}

/** A failure's `message` is plain text without the line. Lines and columns count from 1. */
export type LoadReply =
  ({ ok: true } & Contents) | { ok: false; message: string; line: number | null; column: number | null };

/** The sandbox as the page uses it. Methods reject with a `StoppedError` if the code hangs or its reply is invalid. */
export interface Sandbox {
  /** Runs the code once, to find its errors and, for a zod schema or a server, its tools. */
  load(pasted: PastedCode): Promise<LoadReply>;
  convert(pasted: PastedCode, request: ConverterRequest): Promise<ConverterReply>;
}

export interface SandboxRequest {
  pasted: PastedCode;
  /** If absent, the code is only loaded, and the reply is a `LoadReply`. */
  request?: ConverterRequest;
}

/** The methods of the worker inside the sandbox's iframe. */
export interface SandboxApi {
  /** The reply is JSON text, so that the page can check its size before parsing it. */
  run(params: SandboxRequest): Promise<string>;
}

/** The HTML file of the sandbox's iframe, in the same folder as the page. */
export const FRAME_FILE = "sandbox.html";

/** The `file` of a finding in pasted code. */
export const PASTED_FILE = "pasted code";

export function messageWithLine({ line, message }: Gap): string {
  return line && !message.startsWith("Line ") ? `Line ${line}: ${message}` : message;
}
