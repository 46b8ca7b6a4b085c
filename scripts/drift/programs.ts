import { type Agent, SERVER_NAME } from "./observe.ts";
import type { Launch } from "./sandbox/start.ts";
import { HOME, MOCK_URL, SCRIPTS } from "./sandbox.ts";

/** A client that runs as a process of its own, with a stdio server. */
export interface Program extends Pick<Agent, "search"> {
  registry: "npm" | "conda";
  package: string;
  /** `folder` is where it is installed. */
  launch(folder: string): Launch;
}

const PROMPT = "Use the tools.";
const KEY = "dummy";
const server = { command: process.execPath, args: [`${SCRIPTS}/stdio.ts`, MOCK_URL] };
const serverCommand = [server.command, ...server.args];
const mcpServers = (settings: object = {}): object => ({
  mcpServers: { [SERVER_NAME]: { ...server, ...settings } },
});
const bin = (folder: string, name: string): string => `${folder}/node_modules/.bin/${name}`;
const words = (text: string): string[] => text.split(" ");

const claudeCode: Program = {
  registry: "npm",
  package: "@anthropic-ai/claude-code",
  launch: (folder) => ({
    command: [
      // Only an install script would link the binary into `.bin`.
      `${folder}/node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
      ...["-p", PROMPT, "--strict-mcp-config", "--mcp-config", `${HOME}/mcp.json`],
      ...words(`--permission-mode default --allowedTools mcp__${SERVER_NAME}`),
    ],
    env: {
      ANTHROPIC_BASE_URL: MOCK_URL,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      MCP_TIMEOUT: "120000",
    },
    files: { "mcp.json": mcpServers() },
  }),
  search(names) {
    const sentNames = names.map((name) => `mcp__${SERVER_NAME}__${name.replace(/[^\w-]/g, "_")}`);
    return { name: "ToolSearch", args: { query: `select:${sentNames.join()}`, max_results: names.length } };
  },
};

const copilotCli = (provider: string, model: string, url: string): Program => ({
  registry: "npm",
  package: "@github/copilot",
  launch: (folder) => ({
    command: [
      ...[bin(folder, "copilot"), "-p", PROMPT, "--additional-mcp-config", `@${HOME}/mcp.json`],
      ...words(`--no-auto-update --disable-builtin-mcps --allow-tool ${SERVER_NAME}`),
    ],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_MODEL: model,
      COPILOT_PROVIDER_TYPE: provider,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_PROVIDER_BASE_URL: url,
    },
    files: { "mcp.json": mcpServers({ type: "local", tools: ["*"] }) },
  }),
});

/** The settings that Gemini CLI and its fork Qwen Code share. */
const geminiSettings = (selectedType: string): object => ({
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  security: { auth: { selectedType } },
});

const geminiCli: Program = {
  registry: "npm",
  package: "@google/gemini-cli",
  launch: (folder) => ({
    command: [bin(folder, "gemini"), "-m", "gemini-2.5-pro", "-p", PROMPT],
    env: {
      GEMINI_API_KEY: KEY,
      GOOGLE_GEMINI_BASE_URL: MOCK_URL,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_FORCE_FILE_STORAGE: "true",
      METADATA_SERVER_DETECTION: "none",
    },
    files: {
      ".gemini/settings.json": { ...geminiSettings("gemini-api-key"), ...mcpServers({ trust: true }) },
    },
  }),
};

const qwenCode: Program = {
  registry: "npm",
  package: "@qwen-code/qwen-code",
  launch: (folder) => ({
    command: [bin(folder, "qwen"), PROMPT],
    env: { OPENAI_BASE_URL: `${MOCK_URL}/v1`, OPENAI_API_KEY: KEY, OPENAI_MODEL: "qwen3-coder-plus" },
    files: {
      ".qwen/settings.json": {
        ...geminiSettings("openai"),
        ...mcpServers({ trust: true, alwaysLoadTools: true }),
        model: { skipLoopDetection: true },
        memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
      },
    },
  }),
};

const cline: Program = {
  registry: "npm",
  package: "cline",
  launch: (folder) => ({
    command: [
      ...["sh", "-c"],
      `"$0" auth -p openai-compatible -k ${KEY} -m mock-model -b ${MOCK_URL}/v1 &&
       "$0" --act --auto-approve true --retries 1000 --compaction off "${PROMPT}"`,
      bin(folder, "cline"),
    ],
    env: { CLINE_NO_AUTO_UPDATE: "1", CLINE_SESSION_BACKEND_MODE: "local" },
    files: {
      ".cline/data/settings/cline_mcp_settings.json": mcpServers(),
      ".cline/data/settings/global-settings.json": { telemetryOptOut: true, autoUpdateEnabled: false },
    },
  }),
};

const codex: Program = {
  registry: "npm",
  package: "@openai/codex",
  launch: (folder) => ({
    command: [bin(folder, "codex"), "exec", "--skip-git-repo-check", PROMPT],
    env: { MOCK_KEY: KEY },
    files: {
      ".codex/config.toml": `
        model = "mock-model"
        model_provider = "mock"
        check_for_update_on_startup = false
        analytics.enabled = false
        features = { plugins = false, apps = false, shell_snapshot = false }
        model_providers.mock = { name = "mock", base_url = "${MOCK_URL}/v1", env_key = "MOCK_KEY" }
        [mcp_servers.${SERVER_NAME}]
        command = ${JSON.stringify(server.command)}
        args = ${JSON.stringify(server.args)}
        required = true
        default_tools_approval_mode = "approve"`,
    },
  }),
};

const OPENCODE_OFF = words(
  "AUTOUPDATE MODELS_FETCH DEFAULT_PLUGINS LSP_DOWNLOAD CLAUDE_CODE EXTERNAL_SKILLS",
);

const opencode = (provider: string, model: string, path: string): Program => ({
  registry: "npm",
  package: "opencode-ai",
  launch: (folder) => ({
    command: [
      `${folder}/node_modules/opencode-linux-${process.arch}/bin/opencode`,
      ...words(`run --pure --title drift -m ${provider}/${model}`),
      PROMPT,
    ],
    env: {
      ...Object.fromEntries(OPENCODE_OFF.map((feature) => [`OPENCODE_DISABLE_${feature}`, "1"])),
      npm_config_offline: "true",
    },
    files: {
      ".config/opencode/opencode.json": {
        provider: {
          [provider]: {
            npm: `@ai-sdk/${provider}`,
            options: { baseURL: MOCK_URL + path, apiKey: KEY },
            models: { [model]: {} },
          },
        },
        mcp: { [SERVER_NAME]: { type: "local", command: serverCommand } },
      },
    },
  }),
});

const python = (name: string, script: string, ...args: string[]): Program => ({
  registry: "conda",
  package: name,
  launch: (folder) => ({
    command: [`${folder}/python/bin/python`, `${SCRIPTS}/${script}`, ...args, MOCK_URL, ...serverCommand],
    env: { OPENAI_AGENTS_DISABLE_TRACING: "1" },
  }),
});

/** The real program behind each client id. Wiretype need not model it yet. */
export const PROGRAMS: Record<string, Program> = {
  "claude-code": claudeCode,
  codex,
  "gemini-cli": geminiCli,
  opencode: opencode("anthropic", "claude-sonnet-4-5", "/v1"),
  "opencode-google": opencode("google", "gemini-2.5-pro", "/v1beta"),
  "opencode-openai": opencode("openai", "gpt-5", "/v1"),
  "copilot-cli": copilotCli("openai", "mock-model", `${MOCK_URL}/v1`),
  "copilot-cli-anthropic": copilotCli("anthropic", "claude-sonnet-4.5", MOCK_URL),
  "qwen-code": qwenCode,
  cline,
  "mcp-sdk-python": python("mcp", "sdk.py"),
  "openai-agents-python": python("openai-agents", "agent.py", "default"),
  "openai-agents-python-strict": python("openai-agents", "agent.py", "strict"),
};
