import type { FrameworkRoute } from "../../src/engine/clients/routes.ts";
import { type Agent, SERVER_NAME } from "./observe.ts";
import type { Load } from "./packages.ts";

/** Sets a framework up with its default settings. `url` is the mock's. A run gives the model two turns. */
type Connect = (load: Load, url: string) => Promise<Agent>;

const MODELS = { anthropic: "claude-sonnet-4-5", google: "gemini-2.5-pro", openai: "gpt-5" };
type Provider = keyof typeof MODELS;

const apiKey = "none";
const PROMPT = "Use the tools.";

async function aiSdkModel(load: Load, url: string, provider: Provider): Promise<unknown> {
  const factory = {
    anthropic: "createAnthropic",
    google: "createGoogleGenerativeAI",
    openai: "createOpenAI",
  };
  return (await load(`@ai-sdk/${provider}`))[factory[provider]]({ apiKey, baseURL: url })(MODELS[provider]);
}

function aiSdk(provider: Provider): Connect {
  return async (load, url) => {
    const [ai, mcp] = [await load("ai"), await load("@ai-sdk/mcp")];
    const model = await aiSdkModel(load, url, provider);
    const client = await mcp.createMCPClient({ transport: { type: "http", url: `${url}/mcp` } });
    const settings = { model, prompt: PROMPT, maxRetries: 0, stopWhen: ai.stepCountIs(2) };
    return {
      run: async () => ai.generateText({ ...settings, tools: await client.tools() }),
      close: () => client.close(),
    };
  };
}

async function langchainModel(load: Load, url: string, provider: Provider): Promise<unknown> {
  const [name, chat, address] = {
    anthropic: ["anthropic", "ChatAnthropic", { anthropicApiUrl: url, maxTokens: 1000 }] as const,
    google: ["google-genai", "ChatGoogleGenerativeAI", { baseUrl: url }] as const,
    openai: ["openai", "ChatOpenAI", { configuration: { baseURL: url } }] as const,
  }[provider];
  const Chat = (await load(`@langchain/${name}`))[chat];
  return new Chat({ model: MODELS[provider], apiKey, maxRetries: 0, ...address });
}

function langchain(provider: Provider): Connect {
  return async (load, url) => {
    const [{ createAgent }, { MCPAdapter }] = [
      await load("langchain"),
      await load("@langchain/mcp-adapters"),
    ];
    const model = await langchainModel(load, url, provider);
    const adapter = new MCPAdapter({ servers: { [SERVER_NAME]: { url: `${url}/mcp` } } });
    return {
      run: async () =>
        createAgent({ model, tools: await adapter.listTools() }).invoke({ messages: [PROMPT] }),
      close: () => adapter.close(),
    };
  };
}

function mastra(provider: Provider): Connect {
  return async (load, url) => {
    const [core, { MCPClient }] = [await load("@mastra/core/agent"), await load("@mastra/mcp")];
    const model = await aiSdkModel(load, url, provider);
    const servers = { [SERVER_NAME]: { url: new URL("/mcp", url) } };
    const client = new MCPClient({ id: crypto.randomUUID(), servers });
    return {
      async run() {
        const tools = await client.listTools();
        const agent = new core.Agent({ id: "drift", name: "drift", instructions: PROMPT, model, tools });
        const { error } = await agent.generate(PROMPT, { maxSteps: 2, modelSettings: { maxRetries: 0 } });
        if (error) throw error;
      },
      close: () => client.disconnect(),
    };
  };
}

function openaiAgents(mcpConfig: { convertSchemasToStrict?: true }): Connect {
  return async (load, url) => {
    const sdk = await load("@openai/agents");
    const server = new sdk.MCPServerStreamableHttp({ name: SERVER_NAME, url: `${url}/mcp` });
    await server.connect();
    const modelProvider = new sdk.OpenAIProvider({ apiKey, baseURL: url });
    const agent = new sdk.Agent({ name: "drift", model: MODELS.openai, mcpServers: [server], mcpConfig });
    return {
      run: () => new sdk.Runner({ modelProvider, tracingDisabled: true }).run(agent, PROMPT),
      close: () => server.close(),
    };
  };
}

const googleGenai: Connect = async (load, url) => {
  const { GoogleGenAI, mcpToTool } = await load("@google/genai");
  const { Client } = await load("@modelcontextprotocol/sdk/client/index.js");
  const { StreamableHTTPClientTransport } = await load("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const client = new Client({ name: "drift", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url)));
  const { models } = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: url } });
  return {
    run: () =>
      models.generateContent({
        model: MODELS.google,
        contents: PROMPT,
        config: { tools: [mcpToTool(client)] },
      }),
    close: () => client.close(),
  };
};

/** The real program behind each framework route. */
export const FRAMEWORKS: Record<FrameworkRoute, Connect> = {
  "ai-sdk-anthropic": aiSdk("anthropic"),
  "ai-sdk-google": aiSdk("google"),
  "ai-sdk-openai": aiSdk("openai"),
  "langchain-anthropic": langchain("anthropic"),
  "langchain-google": langchain("google"),
  "langchain-openai": langchain("openai"),
  "mastra-anthropic": mastra("anthropic"),
  "mastra-google": mastra("google"),
  "mastra-openai": mastra("openai"),
  "openai-agents": openaiAgents({}),
  "openai-agents-strict": openaiAgents({ convertSchemasToStrict: true }),
  "google-genai": googleGenai,
};
