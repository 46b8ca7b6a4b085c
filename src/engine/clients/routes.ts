import { FRAMEWORK_ROUTES } from "./frameworks/routes.ts";

/** The groups of clients, in the order in which they are shown. */
export const ROUTE_KINDS = {
  protocol: "Protocol and SDK clients",
  agent: "Agents",
  framework: "Frameworks",
  provider: "Model providers",
} as const;

export type RouteKind = keyof typeof ROUTE_KINDS;

export interface RouteDescriptor {
  /** The variants of one product share the text before the brackets, as in "opencode (Google)". */
  label: string;
  kind: RouteKind;
  /** Checked when the user chooses no clients. A rule that rests on reports alone is at most a warning for it. */
  isDefault?: true;
  /** A mode that only an API's caller can choose. Healthy catalogs fail it, so `all` lists it apart. */
  isOptIn?: true;
  /** From the server to the model. */
  stages: readonly string[];
}

/** Every client, with only the ids of its stages, so that listing the clients loads no rules. */
export const ROUTES = {
  spec: { label: "MCP specification", kind: "protocol", isDefault: true, stages: ["spec"] },
  "type-hint": { label: "Type-hint model", kind: "provider", stages: ["type-hint"] },
  "claude-code": {
    label: "Claude Code",
    kind: "agent",
    isDefault: true,
    stages: ["claude-code", "anthropic-tools"],
  },
  "claude-desktop": { label: "Claude Desktop", kind: "agent", isDefault: true, stages: ["claude-desktop"] },
  anthropic: { label: "Anthropic API", kind: "provider", isDefault: true, stages: ["anthropic"] },
  "anthropic-strict": {
    label: "Anthropic API (strict)",
    kind: "provider",
    isOptIn: true,
    stages: ["anthropic-strict"],
  },
  openai: { label: "OpenAI API", kind: "provider", isDefault: true, stages: ["openai"] },
  "openai-strict": {
    label: "OpenAI API (strict)",
    kind: "provider",
    isOptIn: true,
    stages: ["openai-strict"],
  },
  codex: { label: "Codex", kind: "agent", isDefault: true, stages: ["codex", "openai"] },
  gemini: { label: "Gemini API (parameters)", kind: "provider", isOptIn: true, stages: ["gemini", "vertex"] },
  "gemini-cli": {
    label: "Gemini CLI",
    kind: "agent",
    isDefault: true,
    stages: ["mcp-sdk-1", "gemini-cli", "gemini-json-schema"],
  },
  vscode: { label: "VS Code (Claude)", kind: "agent", isDefault: true, stages: ["vscode", "anthropic"] },
  "vscode-openai": { label: "VS Code (GPT)", kind: "agent", isDefault: true, stages: ["vscode", "openai"] },
  "copilot-cli": { label: "Copilot CLI", kind: "agent", isDefault: true, stages: ["copilot-cli", "openai"] },
  "copilot-cli-anthropic": {
    label: "Copilot CLI (Anthropic)",
    kind: "agent",
    stages: ["copilot-cli-anthropic", "anthropic"],
  },
  opencode: {
    label: "opencode",
    kind: "agent",
    isDefault: true,
    stages: ["mcp-sdk-1", "opencode", "anthropic"],
  },
  "opencode-google": {
    label: "opencode (Google)",
    kind: "agent",
    isDefault: true,
    stages: ["mcp-sdk-1", "opencode-google", "gemini"],
  },
  "opencode-openai": {
    label: "opencode (OpenAI)",
    kind: "agent",
    isDefault: true,
    stages: ["mcp-sdk-1", "opencode-openai", "openai"],
  },
  cursor: { label: "Cursor (Claude)", kind: "agent", isDefault: true, stages: ["cursor", "anthropic"] },
  "cursor-openai": { label: "Cursor (GPT)", kind: "agent", isDefault: true, stages: ["cursor", "openai"] },
  "qwen-code": { label: "Qwen Code", kind: "agent", stages: ["qwen-code", "openai"] },
  cline: { label: "Cline", kind: "agent", stages: ["cline", "openai"] },
  "mcp-sdk-1": { label: "MCP SDK 1.x client", kind: "protocol", stages: ["mcp-sdk-1"] },
  "mcp-sdk-2": { label: "MCP SDK 2.x client", kind: "protocol", stages: ["mcp-sdk-2"] },
  "mcp-sdk-python": { label: "MCP Python SDK client", kind: "protocol", stages: ["mcp-sdk-python"] },
  ...FRAMEWORK_ROUTES,
  "openai-agents-python": {
    label: "OpenAI Agents SDK for Python",
    kind: "framework",
    stages: ["mcp-sdk-python", "openai-agents-python", "openai"],
  },
  "openai-agents-python-strict": {
    label: "OpenAI Agents SDK for Python (strict)",
    kind: "framework",
    isOptIn: true,
    stages: ["mcp-sdk-python", "openai-agents-python-strict", "openai"],
  },
  bedrock: { label: "Amazon Bedrock", kind: "provider", stages: ["bedrock", "anthropic"] },
  moonshot: { label: "Moonshot API", kind: "provider", stages: ["moonshot"] },
  xai: { label: "xAI API", kind: "provider", stages: ["xai"] },
  "llama-cpp": { label: "llama.cpp", kind: "provider", stages: ["llama-cpp"] },
} as const satisfies Record<string, RouteDescriptor>;
