/** Calls a converter that runs outside the engine's worker: in the sandbox, or in a running server. */
import { Lru } from "../engine/cache/lru.ts";
import type { Tool } from "../engine/catalog/types.ts";
import { StoppedError } from "../engine/errors.ts";
import { type ConversionFailure, failureOf } from "../engine/hosts/converters/failure.ts";
import type {
  Converter,
  ConvertOptions,
  HostedTool,
  ServerAnswer,
  ServerVerdict,
} from "../engine/hosts/converters/types.ts";
import type { JsonObject } from "../engine/json/value.ts";

/** Each request has all of its inputs, so the other end can be restarted at any time. */
export type ConverterRequest = { tool: Tool; options: ConvertOptions } & (
  | { kind: "host" }
  | { kind: "call"; args: JsonObject }
  | { kind: "answer"; result: JsonObject }
);

interface HostReply extends Pick<HostedTool, "inside" | "outputFailure"> {
  kind: "host";
  /** Absent when the tool is published unchanged. */
  schemas?: Pick<Tool, "inputSchema" | "outputSchema">;
  checksResults: boolean;
}

export type ConverterReply =
  | HostReply
  | { kind: "call"; verdict: ServerVerdict }
  | { kind: "answer"; answer: ServerAnswer }
  /** The converter threw. */
  | ({ kind: "error" } & ConversionFailure);

/** Rejects with a `StoppedError` when the other end hangs, dies or cannot be understood. */
export type AskConverter = (request: ConverterRequest) => Promise<ConverterReply>;

/** Answers `remoteConverter`'s requests with a real converter. `describe` turns a thrown error into a reply. */
export function serveConverter(converter: Converter, describe = failureOf): AskConverter {
  const hostedTools = new Lru<string, Promise<{ hosted: HostedTool; reply: HostReply }>>(32);
  const serve: AskConverter = async (request) => {
    const { tool, options } = request;
    const { hosted, reply } = await hostedTools.getOrCreate(JSON.stringify([tool, options]), async () => {
      const hosted = await converter.host(tool, options);
      return { hosted, reply: hostReply(tool, hosted) };
    });
    if (request.kind === "host") return reply;
    if (request.kind === "call") return { kind: "call", verdict: await hosted.call(request.args) };
    if (!hosted.answer) throw new Error("This converter does not check results.");
    return { kind: "answer", answer: await hosted.answer(request.result) };
  };
  return (request) =>
    serve(request).catch((error) => {
      if (error instanceof StoppedError) throw error;
      return { kind: "error", ...describe(error) };
    });
}

function hostReply(tool: Tool, { published, inside, outputFailure, answer }: HostedTool): HostReply {
  const { inputSchema, outputSchema } = published;
  const schemas = published === tool ? undefined : { inputSchema, ...(outputSchema && { outputSchema }) };
  return { kind: "host", schemas, inside, outputFailure, checksResults: answer !== undefined };
}

/** A converter for the engine that forwards all its work through `ask`, to `serveConverter`. */
export function remoteConverter(id: string, ask: AskConverter): Converter {
  const send = async <Kind extends ConverterRequest["kind"]>(
    request: ConverterRequest & { kind: Kind },
  ): Promise<Extract<ConverterReply, { kind: Kind }>> => {
    const reply = await ask(request);
    if (reply.kind === "error") throw Object.assign(new Error(reply.message), { pointer: reply.pointer });
    if (reply.kind !== request.kind) throw new StoppedError("The reply does not match the request.");
    return reply as Extract<ConverterReply, { kind: Kind }>;
  };
  return {
    id,
    async host(tool, { sdk, danglingRefs, oneOf, failsWholeList }) {
      // Callers may pass more members, which need not be JSON.
      const options = { sdk, danglingRefs, oneOf, failsWholeList };
      const { schemas, inside, outputFailure, checksResults } = await send({ kind: "host", tool, options });
      const { extras: _extras, outputSchema: _source, ...rest } = tool;
      const answer: HostedTool["answer"] = async (result) =>
        (await send({ kind: "answer", tool, options, result })).answer;
      return {
        published: schemas ? { ...rest, ...schemas } : tool,
        notes: [],
        inside,
        outputFailure,
        call: async (args) => (await send({ kind: "call", tool, options, args })).verdict,
        ...(checksResults && { answer }),
      };
    },
  };
}
