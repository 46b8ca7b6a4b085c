import { Lru } from "../engine/cache/lru.ts";
import { type ConversionFailure, failureOf } from "../engine/hosts/converters/failure.ts";
import { type AskConverter, type ConverterReply, serveConverter } from "../runtime/remote-converter.ts";
import { toCodeError } from "./code-error.ts";
import { loadCode } from "./load.ts";
import type { Contents, LoadReply, SandboxApi, SandboxRequest } from "./protocol.ts";

const modules = new Lru<string, Promise<{ contents: Contents; convert: AskConverter }>>(4);

/** Adds the line of the pasted code to the message. */
function describeFailure(error: unknown): ConversionFailure {
  return { ...failureOf(error), message: toCodeError(error).message };
}

async function run({ pasted, request }: SandboxRequest): Promise<LoadReply | ConverterReply> {
  try {
    const { contents, convert } = await modules.getOrCreate(JSON.stringify(pasted), async () => {
      const { contents, converter } = await loadCode(pasted);
      return { contents, convert: serveConverter(converter, describeFailure) };
    });
    return request ? await convert(request) : { ok: true, ...contents };
  } catch (error) {
    if (request) return { kind: "error", ...describeFailure(error) };
    const { reason, line, column } = toCodeError(error);
    return { ok: false, message: reason, line, column };
  }
}

export const handlers: SandboxApi = { run: async (params) => JSON.stringify(await run(params)) };
