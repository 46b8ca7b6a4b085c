import { Lru } from "../engine/cache/lru.ts";
import type { Tool } from "../engine/catalog/types.ts";
import { converterFromModule } from "../engine/hosts/converters/own.ts";
import type { Converter, HostedTool } from "../engine/hosts/converters/types.ts";
import { toCodeError } from "./code-error.ts";
import { evaluateModule } from "./evaluate.ts";
import type { SandboxReply, SandboxRequest } from "./protocol.ts";
import { zodSource } from "./zod-source.ts";

interface Loaded {
  tools: Tool[];
  converter: Converter;
  hosted: Lru<string, Promise<HostedTool>>;
}

const modules = new Lru<string, Promise<Loaded>>(4);

async function load({ id, code }: SandboxRequest): Promise<Loaded> {
  const module = evaluateModule(code);
  const source =
    id === "own-zod" ? zodSource(id, module) : { tools: [], converter: converterFromModule(id, module) };
  return { ...source, hosted: new Lru(32) };
}

async function serve(request: SandboxRequest): Promise<SandboxReply> {
  const { tools, converter, hosted } = await modules.getOrCreate(`${request.id} ${request.code}`, () =>
    load(request),
  );
  if (request.kind === "load") return { kind: "loaded", tools };
  const { tool, sdk } = request;
  const server = await hosted.getOrCreate(JSON.stringify([tool, sdk]), () => converter.host(tool, { sdk }));
  if (request.kind === "host") return { kind: "hosted", inputSchema: server.published.inputSchema };
  return { kind: "called", verdict: await server.call(request.args) };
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
