import type { OwnCodeId } from "../case/case.ts";
import type { Tool } from "../engine/catalog/types.ts";
import type { Converter } from "../engine/hosts/converters/types.ts";
import { type AskSandbox, failure, type SandboxFailure, type SandboxReply } from "./protocol.ts";

type LoadResult =
  { ok: true; tools: Tool[] } | { ok: false; message: string; line: number | null; column: number | null };

/** Runs the code once, to find its faults and, for a zod schema, its tools. */
export async function loadOwnCode(ask: AskSandbox, id: OwnCodeId, code: string): Promise<LoadResult> {
  const reply = await ask({ kind: "load", id, code });
  if (reply.kind === "loaded") return { ok: true, tools: reply.tools };
  const { message, line, column } = asFailure(reply);
  return { ok: false, message, line, column };
}

/** Pasted code as a converter. zod and the SDK run in the sandbox, and only JSON comes out. */
export function sandboxConverter(ask: AskSandbox, id: OwnCodeId, code: string): Converter {
  return {
    id,
    async host(tool, { sdk = 1 }) {
      const { extras: _extras, ...listed } = tool;
      const hosted = await ask({ kind: "host", id, code, tool: listed, sdk });
      if (hosted.kind !== "hosted") throw asError(hosted);
      return {
        published: { ...listed, inputSchema: hosted.inputSchema },
        notes: [],
        async call(args) {
          const called = await ask({ kind: "call", id, code, tool: listed, sdk, args });
          if (called.kind !== "called") throw asError(called);
          return called.verdict;
        },
      };
    },
  };
}

function asFailure(reply: SandboxReply): SandboxFailure {
  return reply.kind === "failed" ? reply : failure("The code gave an answer to another question.");
}

function asError(reply: SandboxReply): Error {
  const { message, line, pointer } = asFailure(reply);
  return Object.assign(new Error(line === null ? message : `Line ${line}: ${message}`), { pointer });
}
