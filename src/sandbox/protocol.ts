import type { OwnCodeId } from "../case/case.ts";
import type { SdkVersion } from "../engine/hosts/converters/types.ts";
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
  /** The tool that is left out. Absent where any number of tools may be. */
  tool?: string;
}

/** What pasted code holds. Plain JSON. */
export interface Contents {
  /** The tools that replace the catalog, as listed. A converter has none. */
  listed?: JsonObject[];
  /** Set where a real server was observed. */
  inside?: ToolInside[];
  gaps: Gap[];
}

/** A failure's `message` is plain text without the line. Lines and columns count from 1. */
export type LoadReply =
  ({ ok: true } & Contents) | { ok: false; message: string; line: number | null; column: number | null };

/** The page's side. Both methods reject with a `StoppedError` when the code hangs or its reply cannot be read. */
export interface Sandbox {
  /** Runs the code once, to find its errors and, for a zod schema or a server, its tools. */
  load(pasted: PastedCode): Promise<LoadReply>;
  convert(pasted: PastedCode, request: ConverterRequest): Promise<ConverterReply>;
}

export interface SandboxRequest {
  pasted: PastedCode;
  /** Without it, the code is only loaded. */
  request?: ConverterRequest;
}

/** The side of the worker in the frame. */
export interface SandboxApi {
  ping(params: null): null;
  /** The reply is JSON text, so that the page can check its size before parsing it. */
  run(params: SandboxRequest): Promise<string>;
}

/** The document of the frame, beside the page's own. */
export const FRAME_FILE = "sandbox.html";

/** The `file` of a finding in pasted code. */
export const PASTED_FILE = "pasted code";

export function atLine({ line, message }: Gap): string {
  return line && !message.startsWith("Line ") ? `Line ${line}: ${message}` : message;
}
