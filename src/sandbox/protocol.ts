import type { OwnCodeId } from "../case/case.ts";
import type { Tool } from "../engine/catalog/types.ts";
import type {
  HostedTool,
  SdkVersion,
  ServerAnswer,
  ServerVerdict,
} from "../engine/hosts/converters/types.ts";
import type { ToolInside, ZodVersion } from "../engine/hosts/observed/types.ts";
import type { JsonObject } from "../engine/json/value.ts";

/** Code, and what it runs with where its imports do not say. */
export interface PastedCode {
  id: OwnCodeId;
  code: string;
  zod: ZodVersion;
  sdk: SdkVersion;
}

/** `isWhole`: one tool of a server that fails the list takes all with it. */
type Hosting = { tool: Tool; isWhole?: boolean };

/** Each request carries all that it needs, so a sandbox that was ended can be replaced at any time. */
export type SandboxRequest = PastedCode &
  (
    | { kind: "load" }
    | ({ kind: "host" } & Hosting)
    | ({ kind: "call"; args: JsonObject } & Hosting)
    | ({ kind: "answer"; result: JsonObject } & Hosting)
  );

/** A part of a pasted server that could not be checked. */
export interface Gap {
  message: string;
  line: number | null;
  /** The tool that is left out. Absent where any number of tools may be. */
  tool?: string;
}

/** What pasted code holds. Plain JSON. */
export interface Contents {
  /** The tools that stand in for the catalog, as listed. A converter has none. */
  listed?: JsonObject[];
  /** Set where a real server was observed. */
  inside?: ToolInside[];
  gaps: Gap[];
}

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
  | ({ kind: "loaded" } & Contents)
  | ({ kind: "hosted"; checksResults?: boolean } & Pick<Tool, "inputSchema" | "outputSchema"> &
      Pick<HostedTool, "inside" | "outputFailure">)
  | { kind: "answered"; answer: ServerAnswer }
  | { kind: "called"; verdict: ServerVerdict }
  | SandboxFailure;

/** Never rejects: a time limit or a malformed answer is a `failed` reply. */
export type AskSandbox = (request: SandboxRequest) => Promise<SandboxReply>;

/** The document of the frame, beside the page's own. */
export const FRAME_FILE = "sandbox.html";

/** The `file` of a finding in pasted code. */
export const PASTED_FILE = "pasted code";

export function failure(message: string): SandboxFailure {
  return { kind: "failed", message, line: null, column: null, pointer: "" };
}

export function atLine({ line, message }: Gap): string {
  return line && !message.startsWith("Line ") ? `Line ${line}: ${message}` : message;
}
