import { readCatalog } from "../engine/catalog/read.ts";
import type { Catalog, CatalogProblem } from "../engine/catalog/types.ts";
import type { Converter, HostedTool } from "../engine/hosts/converters/types.ts";
import {
  type AskSandbox,
  atLine,
  type Contents,
  failure,
  type PastedCode,
  type SandboxFailure,
  type SandboxReply,
} from "./protocol.ts";

type LoadResult =
  ({ ok: true } & Contents) | { ok: false; message: string; line: number | null; column: number | null };

/** Runs the code once, to find its faults and, for a zod schema or a server, its tools. */
export async function loadOwnCode(ask: AskSandbox, pasted: PastedCode): Promise<LoadResult> {
  const reply = await ask({ kind: "load", ...pasted });
  if (reply.kind === "loaded") return { ok: true, ...reply };
  const { message, line, column } = asFailure(reply);
  return { ok: false, message, line, column };
}

/** The catalog that pasted code stands in for. It has no text, and so its problems no position. */
export function catalogOfCode({ listed, gaps }: Contents): Catalog {
  const { problems, ...catalog } = readCatalog(JSON.stringify({ tools: listed }));
  return {
    ...catalog,
    format: "your code",
    problems: [
      ...problems.map(({ position: _position, ...rest }) => rest),
      ...gaps.map(({ tool, ...gap }): CatalogProblem => {
        return { severity: "error", rule: "analysis/left-out", tool, message: atLine(gap) };
      }),
    ],
  };
}

/** Pasted code as a converter. zod and the SDK run in the sandbox, and only JSON comes out. */
export function sandboxConverter(
  ask: AskSandbox,
  pasted: Omit<PastedCode, "sdk">,
  isWhole = false,
): Converter {
  return {
    id: pasted.id,
    async host(tool, { sdk = 1 }) {
      const hosting = { ...pasted, sdk, tool, isWhole };
      const hosted = await ask({ kind: "host", ...hosting });
      if (hosted.kind !== "hosted") throw asError(hosted);
      const { inputSchema, outputSchema, outputFailure, inside, checksResults } = hosted;
      const { extras: _extras, outputSchema: _source, ...rest } = tool;
      const answer: HostedTool["answer"] = async (result) => {
        const answered = await ask({ kind: "answer", ...hosting, result });
        if (answered.kind !== "answered") throw asError(answered);
        return answered.answer;
      };
      return {
        // A server's tools are already what it publishes.
        published:
          inside || pasted.id === "own-server"
            ? tool
            : { ...rest, inputSchema, ...(outputSchema && { outputSchema }) },
        notes: [],
        inside,
        outputFailure,
        ...(checksResults && { answer }),
        async call(args) {
          const called = await ask({ kind: "call", ...hosting, args });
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
