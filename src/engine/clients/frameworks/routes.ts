/** The clients that are frameworks. The last stage of each is its model provider. None is checked by default. */
export const FRAMEWORK_ROUTES = {
  "ai-sdk-anthropic": { label: "AI SDK (Anthropic)", kind: "framework", stages: ["ai-sdk", "anthropic"] },
  "ai-sdk-google": {
    label: "AI SDK (Google)",
    kind: "framework",
    stages: ["ai-sdk", "ai-sdk-google", "gemini-json-schema"],
  },
  "ai-sdk-openai": {
    label: "AI SDK (OpenAI)",
    kind: "framework",
    stages: ["ai-sdk", "ai-sdk-openai", "openai"],
  },
  "langchain-anthropic": {
    label: "LangChain (Anthropic)",
    kind: "framework",
    stages: ["mcp-sdk-2", "langchain", "langchain-anthropic", "anthropic"],
  },
  "langchain-google": {
    label: "LangChain (Google)",
    kind: "framework",
    stages: ["mcp-sdk-2", "langchain", "langchain-google", "gemini"],
  },
  "langchain-openai": {
    label: "LangChain (OpenAI)",
    kind: "framework",
    stages: ["mcp-sdk-2", "langchain", "openai-chat"],
  },
  "mastra-anthropic": {
    label: "Mastra (Anthropic)",
    kind: "framework",
    stages: ["mcp-sdk-2", "mastra", "mastra-anthropic", "anthropic"],
  },
  "mastra-google": {
    label: "Mastra (Google)",
    kind: "framework",
    stages: ["mcp-sdk-2", "mastra", "mastra-google", "ai-sdk-google", "gemini-json-schema"],
  },
  "mastra-openai": {
    label: "Mastra (OpenAI)",
    kind: "framework",
    stages: ["mcp-sdk-2", "mastra", "mastra-openai", "ai-sdk-openai", "openai"],
  },
  "openai-agents": {
    label: "OpenAI Agents SDK",
    kind: "framework",
    stages: ["mcp-sdk-2", "openai-agents", "openai"],
  },
  "openai-agents-strict": {
    label: "OpenAI Agents SDK (strict)",
    kind: "framework",
    isOptIn: true,
    stages: ["mcp-sdk-2", "openai-agents-strict", "openai"],
  },
  "google-genai": {
    label: "Google Gen AI SDK",
    kind: "framework",
    stages: ["mcp-sdk-1", "google-genai", "gemini-json-schema"],
  },
} as const;

export type FrameworkRoute = keyof typeof FRAMEWORK_ROUTES;
