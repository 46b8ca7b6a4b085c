/** The clients in words, apart from their rules, so that the page can list them without loading those. */
export const CLIENT_LABELS = {
  spec: "MCP specification",
  "type-hint": "Type-hint model",
  "claude-code": "Claude Code",
  "claude-desktop": "Claude Desktop",
  anthropic: "Anthropic API",
  "anthropic-strict": "Anthropic API (strict)",
  openai: "OpenAI API",
  "openai-strict": "OpenAI API (strict)",
  codex: "Codex",
  gemini: "Gemini API (parameters)",
  "gemini-cli": "Gemini CLI",
  vscode: "VS Code",
  opencode: "opencode",
  "opencode-google": "opencode (Google)",
  "opencode-openai": "opencode (OpenAI)",
  cursor: "Cursor",
} as const;

export type ClientId = keyof typeof CLIENT_LABELS;
export const CLIENT_IDS = Object.keys(CLIENT_LABELS) as ClientId[];

/** Opt-in modes and cautious models, under which even a healthy catalog has errors. */
const OPT_IN: readonly ClientId[] = [
  "anthropic-strict",
  "openai-strict",
  "type-hint",
  "gemini",
  "claude-desktop",
];
export const DEFAULT_CLIENTS: readonly ClientId[] = CLIENT_IDS.filter((id) => !OPT_IN.includes(id));

export const DEFAULT_SERVER_NAME = "server";
