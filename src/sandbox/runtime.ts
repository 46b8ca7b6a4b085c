import { Lru } from "../engine/cache/lru.ts";
import type { HostedTool } from "../engine/hosts/converters/types.ts";
import { toCodeError } from "./code-error.ts";
import { type LoadedCode, loadCode } from "./load.ts";
import type { SandboxReply, SandboxRequest } from "./protocol.ts";

const modules = new Lru<string, Promise<LoadedCode & { hosted: Lru<string, Promise<HostedTool>> }>>(4);

async function serve(request: SandboxRequest): Promise<SandboxReply> {
  const { id, code, zod, sdk } = request;
  const { contents, converter, hosted } = await modules.getOrCreate(
    `${id} ${zod} ${sdk} ${code}`,
    async () => ({
      ...(await loadCode(request)),
      hosted: new Lru(32),
    }),
  );
  if (request.kind === "load") return { kind: "loaded", ...contents };
  const { tool, isWhole = false } = request;
  const server = await hosted.getOrCreate(JSON.stringify([tool, isWhole]), () =>
    converter(isWhole).host(tool, { sdk }),
  );
  if (request.kind === "call") return { kind: "called", verdict: await server.call(request.args) };
  if (request.kind === "answer") {
    const answer = (await server.answer?.(request.result)) ?? { sent: request.result, refusal: null };
    return { kind: "answered", answer };
  }
  const { published, inside, outputFailure, answer } = server;
  const { inputSchema, outputSchema } = published;
  return {
    kind: "hosted",
    inputSchema,
    outputSchema,
    outputFailure,
    inside,
    checksResults: answer !== undefined,
  };
}

/** Answers a request inside the sandbox, as JSON text, whose size the page can check before reading it. */
export async function answer(request: SandboxRequest): Promise<string> {
  try {
    return JSON.stringify(await serve(request));
  } catch (error) {
    const { reason, line, column } = toCodeError(error);
    const pointer = error instanceof Error && "pointer" in error ? String(error.pointer) : "";
    return JSON.stringify({ kind: "failed", message: reason, line, column, pointer } satisfies SandboxReply);
  }
}
