import type { Json, JsonObject } from "../../src/engine/json/value.ts";

/** A tool as a request to the model holds it. */
export interface SentTool {
  name: string;
  description: string;
  schema: JsonObject | null;
  strict: boolean;
  /** The group in which Codex sends a server's tools. A call must repeat it. */
  namespace?: string;
}

export interface ModelCall {
  id: string;
  name: string;
  namespace?: string;
  args: JsonObject;
}

/** Picks the model's next calls. `answers` holds the responses to its earlier calls, by their ids. */
export type Decide = (tools: SentTool[], answers: Map<unknown, unknown>) => ModelCall[];

/** One provider's API, as far as an agent's turn needs it. With no calls to make, the model says a word and stops. */
interface Api {
  path: RegExp;
  declarations(tools: JsonObject[]): JsonObject[];
  answers(body: JsonObject): [id: unknown, answer: unknown][];
  /** The same reply in one piece and as a stream. */
  reply(calls: ModelCall[], head: { id: string; model: unknown }): { whole: object; events: object[] };
}

const objects = (list: Json | undefined): JsonObject[] => (Array.isArray(list) ? (list as JsonObject[]) : []);
const orElse = <T>(parts: T[], word: T): T[] => (parts.length > 0 ? parts : [word]);

const responses: Api = {
  path: /\/responses$/,
  declarations: (tools) =>
    tools.flatMap((tool) =>
      tool.tools ? objects(tool.tools).map((inner) => ({ ...inner, namespace: String(tool.name) })) : [tool],
    ),
  answers: ({ input }) => objects(input).map((item) => [item.call_id, item.output]),
  reply(calls, head) {
    const output = orElse<object>(
      calls.map(({ id, args, ...name }) => ({
        type: "function_call",
        id: `fc_${id}`,
        call_id: id,
        ...name,
        arguments: JSON.stringify(args),
      })),
      {
        type: "message",
        id: `msg_${head.id}`,
        role: "assistant",
        content: [{ type: "output_text", text: "Done.", annotations: [] }],
      },
    ).map((item) => ({ ...item, status: "completed" }));
    const usage = {
      input_tokens: 1,
      output_tokens: 1,
      total_tokens: 2,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens_details: { reasoning_tokens: 0 },
    };
    const whole = { ...head, object: "response", created_at: 1, status: "completed", usage, output };
    const events = [
      { type: "response.created", response: { ...whole, status: "in_progress", output: [] } },
      ...output.flatMap((item, index) =>
        ["added", "done"].map((step) => ({
          type: `response.output_item.${step}`,
          output_index: index,
          item,
        })),
      ),
      { type: "response.completed", response: whole },
    ];
    return { whole, events };
  },
};

const chat: Api = {
  path: /\/chat\/completions$/,
  declarations: (tools) => tools.map((tool) => (tool.function ?? tool) as JsonObject),
  answers: ({ messages }) => objects(messages).map((message) => [message.tool_call_id, message.content]),
  reply(calls, head) {
    const made = calls.map(({ id, name, args }, index) => ({
      type: "function",
      index,
      id,
      function: { name, arguments: JSON.stringify(args) },
    }));
    const message = { role: "assistant", content: "Done.", tool_calls: made };
    const end = { finish_reason: made.length > 0 ? "tool_calls" : "stop" };
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const wrap = (choice: object): object => ({
      ...head,
      created: 1,
      usage,
      choices: [{ index: 0, ...choice }],
    });
    return {
      whole: wrap({ message, ...end }),
      events: [wrap({ delta: message, finish_reason: null }), wrap({ delta: {}, ...end })],
    };
  },
};

const messages: Api = {
  path: /\/messages$/,
  declarations: (tools) => tools,
  answers: (body) =>
    objects(body.messages)
      .flatMap(({ content }) => objects(content))
      .map((block) => [block.tool_use_id, block.content]),
  reply(calls, head) {
    const content = orElse<JsonObject>(
      calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
      { type: "text", text: "Done." },
    );
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { ...head, type: "message", role: "assistant", usage };
    const end = { stop_reason: calls.length > 0 ? "tool_use" : "end_turn", stop_sequence: null };
    const blockEvents = ({ input, ...block }: JsonObject, index: number): object[] => {
      const [empty, delta] = input
        ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input) }]
        : [{ text: "" }, { type: "text_delta", text: block.text }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    };
    const events = [
      { type: "message_start", message: { ...message, content: [] } },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: end, usage },
      { type: "message_stop" },
    ];
    return { whole: { ...message, ...end, content }, events };
  },
};

const gemini: Api = {
  path: /:(generate|streamGenerate)Content$/,
  declarations: (tools) => tools.flatMap((group) => objects(group.functionDeclarations)),
  answers: ({ contents }) =>
    objects(contents)
      .flatMap(({ parts }) => objects(parts))
      .map((part) => (part.functionResponse ?? {}) as JsonObject)
      .map(({ id, response }) => [id, response]),
  reply(calls) {
    const parts = orElse<object>(
      calls.map((functionCall) => ({ functionCall })),
      { text: "Done." },
    );
    const whole = { candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }] };
    return { whole, events: [whole] };
  },
};

/** Reads a request to the model, and gives the body of a reply with the calls that `decide` picks. */
export function answerAsModel(
  path: string,
  body: JsonObject,
  decide: Decide,
): { type: string; text: string } {
  const api = [responses, chat, messages, gemini].find((candidate) => candidate.path.test(path));
  if (!api) throw new Error(`The mock model knows no API at ${path}.`);
  const tools = api.declarations(objects(body.tools)).map((tool) => ({
    name: String(tool.name),
    description: String(tool.description),
    schema: (tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema ?? null) as JsonObject | null,
    strict: tool.strict === true,
    namespace: tool.namespace as string | undefined,
  }));
  const calls = decide(tools, new Map(api.answers(body)));
  const { whole, events } = api.reply(calls, { id: crypto.randomUUID(), model: body.model });
  if (!body.stream && !path.includes(":stream"))
    return { type: "application/json", text: JSON.stringify(whole) };
  const lines = events.map(
    (event) => `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  );
  return { type: "text/event-stream", text: lines.join("") + (api === chat ? "data: [DONE]\n\n" : "") };
}
