import type { Json, JsonObject } from "../../src/engine/json/value.ts";

/** A tool as a request to the model holds it. */
export interface SentTool {
  name: string;
  description: string;
  schema: Json;
  strict: boolean;
}

export interface ModelCall {
  name: string;
  args: JsonObject;
}

/** One provider's API, as far as an agent's turn needs it. With no calls to make, the model says a word and stops. */
interface Api {
  path: RegExp;
  declarations(tools: JsonObject[]): JsonObject[];
  answer(calls: ModelCall[]): Json;
}

let serial = 0;
const id = (): string => `id_${++serial}`;
const orElse = (parts: Json[], word: Json): Json[] => (parts.length > 0 ? parts : [word]);

const APIS: Api[] = [
  {
    path: /\/responses$/,
    declarations: (tools) => tools,
    answer: (calls) => ({
      id: id(),
      status: "completed",
      usage: { input_tokens: 0, output_tokens: 0, total_tokens: 0 },
      output: orElse(
        calls.map(({ name, args }) => ({
          type: "function_call",
          status: "completed",
          id: id(),
          call_id: id(),
          name,
          arguments: JSON.stringify(args),
        })),
        {
          type: "message",
          status: "completed",
          id: id(),
          role: "assistant",
          content: [{ type: "output_text", text: "Done.", annotations: [] }],
        },
      ),
    }),
  },
  {
    path: /\/chat\/completions$/,
    declarations: (tools) => tools.map((tool) => tool.function as JsonObject),
    answer(calls) {
      const made = calls.map(({ name, args }) => ({
        type: "function",
        id: id(),
        function: { name, arguments: JSON.stringify(args) },
      }));
      const message = { role: "assistant", content: "Done.", tool_calls: made };
      return {
        id: id(),
        choices: [{ index: 0, message, finish_reason: made.length > 0 ? "tool_calls" : "stop" }],
      };
    },
  },
  {
    path: /\/messages$/,
    declarations: (tools) => tools,
    answer: (calls) => ({
      id: id(),
      type: "message",
      role: "assistant",
      usage: { input_tokens: 0, output_tokens: 0 },
      stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
      content: orElse(
        calls.map(({ name, args }) => ({ type: "tool_use", id: id(), name, input: args })),
        { type: "text", text: "Done." },
      ),
    }),
  },
  {
    path: /:generateContent$/,
    declarations: (tools) => tools.flatMap((group) => (group.functionDeclarations ?? []) as JsonObject[]),
    answer(calls) {
      const parts = calls.map(({ name, args }) => ({ functionCall: { name, args } }));
      const content = { role: "model", parts: orElse(parts, { text: "Done." }) };
      return { candidates: [{ index: 0, content, finishReason: "STOP" }] };
    },
  },
];

/** Reads the tools out of a request, and answers it with the calls that `decide` picks. */
export function answerAsModel(
  path: string,
  body: JsonObject,
  decide: (tools: SentTool[]) => ModelCall[],
): Json {
  const api = APIS.find((candidate) => candidate.path.test(path));
  if (!api) throw new Error(`The mock model knows no API at ${path}.`);
  const tools = api.declarations((body.tools ?? []) as JsonObject[]).map((tool) => ({
    name: String(tool.name),
    description: String(tool.description),
    schema: tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema ?? null,
    strict: tool.strict === true,
  }));
  return api.answer(decide(tools));
}
