import type { OwnCodeId } from "../case/case.ts";
import type { Tool } from "../engine/catalog/types.ts";
import type { SdkVersion, ServerVerdict } from "../engine/hosts/converters/types.ts";
import type { JsonObject } from "../engine/json/value.ts";

/** Each request carries all that it needs, so a sandbox that was ended can be replaced at any time. */
export type SandboxRequest = { id: OwnCodeId; code: string } & (
  | { kind: "load" }
  | { kind: "host"; tool: Tool; sdk: SdkVersion }
  | { kind: "call"; tool: Tool; sdk: SdkVersion; args: JsonObject }
);

export interface SandboxFailure {
  kind: "failed";
  /** Plain text, without the line. */
  message: string;
  /** In the pasted code, counting from 1. */
  line: number | null;
  column: number | null;
  /** Into the schema that was being converted; empty when no place is known. */
  pointer: string;
}

export type SandboxReply =
  | { kind: "loaded"; tools: Tool[] }
  | { kind: "hosted"; inputSchema: JsonObject }
  | { kind: "called"; verdict: ServerVerdict }
  | SandboxFailure;

/** Never rejects: a time limit or a malformed answer is a `failed` reply. */
export type AskSandbox = (request: SandboxRequest) => Promise<SandboxReply>;

/** The document of the frame, beside the page's own. */
export const FRAME_FILE = "sandbox.html";

export function failure(message: string): SandboxFailure {
  return { kind: "failed", message, line: null, column: null, pointer: "" };
}
