import { getOrCreate, memoize } from "../cache/memoize.ts";
import { certaintyOf } from "../rules/rule.ts";
import { compareVersions, holdsIn } from "../rules/versions.ts";
import { CLIENT_IDS, type ClientId, pinnedVersion, productOf, type StageId, stageIdsOf } from "./ids.ts";
import { releasesOf } from "./releases.ts";
import { type ClientRule, type LoadedStage, leastCertain, type Route, type Stage } from "./stage.ts";
import type { Certainty } from "./types.ts";

/** Stages load lazily, so that the page's first verdict downloads only the ones that it needs. */
const STAGES: Record<StageId, () => Promise<Stage>> = {
  spec: async () => (await import("./sdk/spec.ts")).spec,
  "mcp-sdk-1": async () => (await import("./sdk/typescript.ts")).sdk1,
  "mcp-sdk-2": async () => (await import("./sdk/typescript.ts")).sdk2,
  "mcp-sdk-python": async () => (await import("./sdk/python.ts")).sdkPython,

  "claude-code": async () => (await import("./agents/claude-code.ts")).claudeCode,
  "claude-desktop": async () => (await import("./agents/claude-desktop.ts")).claudeDesktop,
  cline: async () => (await import("./agents/cline.ts")).cline,
  codex: async () => (await import("./agents/codex.ts")).codex,
  "copilot-cli": async () => (await import("./agents/copilot-cli/client.ts")).copilotCli,
  "copilot-cli-anthropic": async () =>
    (await import("./agents/copilot-cli/anthropic.ts")).copilotCliAnthropic,
  cursor: async () => (await import("./agents/cursor.ts")).cursor,
  "gemini-cli": async () => (await import("./agents/gemini-cli.ts")).geminiCli,
  opencode: async () => (await import("./agents/opencode.ts")).opencode,
  "opencode-google": async () => (await import("./agents/opencode.ts")).opencodeGoogle,
  "opencode-openai": async () => (await import("./agents/opencode.ts")).opencodeOpenai,
  "qwen-code": async () => (await import("./agents/qwen-code.ts")).qwenCode,
  vscode: async () => (await import("./agents/vscode.ts")).vscode,

  "ai-sdk": async () => (await import("./frameworks/ai-sdk.ts")).aiSdk,
  "ai-sdk-google": async () => (await import("./frameworks/ai-sdk.ts")).aiSdkGoogle,
  "ai-sdk-openai": async () => (await import("./frameworks/ai-sdk.ts")).aiSdkOpenai,
  "google-genai": async () => (await import("./frameworks/google-genai.ts")).googleGenai,
  langchain: async () => (await import("./frameworks/langchain/client.ts")).langchain,
  "langchain-anthropic": async () => (await import("./frameworks/langchain/client.ts")).langchainAnthropic,
  "langchain-google": async () => (await import("./frameworks/langchain/google.ts")).langchainGoogle,
  mastra: async () => (await import("./frameworks/mastra/client.ts")).mastra,
  "mastra-anthropic": async () => (await import("./frameworks/mastra/anthropic.ts")).mastraAnthropic,
  "mastra-google": async () => (await import("./frameworks/mastra/google.ts")).mastraGoogle,
  "mastra-openai": async () => (await import("./frameworks/mastra/openai.ts")).mastraOpenai,
  "openai-agents": async () => (await import("./frameworks/openai-agents/client.ts")).openaiAgents,
  "openai-agents-strict": async () =>
    (await import("./frameworks/openai-agents/client.ts")).openaiAgentsStrict,
  "openai-agents-python": async () => (await import("./frameworks/openai-agents/python.ts")).agentsPython,
  "openai-agents-python-strict": async () =>
    (await import("./frameworks/openai-agents/python.ts")).agentsPythonStrict,

  anthropic: async () => (await import("./providers/anthropic.ts")).anthropic,
  "anthropic-desktop": async () => (await import("./providers/anthropic-tools.ts")).anthropicDesktop,
  "anthropic-strict": async () => (await import("./providers/anthropic.ts")).anthropicStrict,
  "anthropic-tools": async () => (await import("./providers/anthropic-tools.ts")).anthropicTools,
  bedrock: async () => (await import("./providers/bedrock.ts")).bedrock,
  gemini: async () => (await import("./providers/gemini.ts")).gemini,
  "gemini-json-schema": async () => (await import("./providers/gemini.ts")).geminiJsonSchema,
  "llama-cpp": async () => (await import("./providers/llama-cpp.ts")).llamaCpp,
  moonshot: async () => (await import("./providers/moonshot.ts")).moonshot,
  openai: async () => (await import("./providers/openai.ts")).openai,
  "openai-chat": async () => (await import("./providers/openai.ts")).openaiChat,
  "openai-strict": async () => (await import("./providers/openai.ts")).openaiStrict,
  "type-hint": async () => (await import("./providers/type-hint.ts")).typeHint,
  vertex: async () => (await import("./providers/gemini.ts")).vertex,
  xai: async () => (await import("./providers/xai.ts")).xai,
};

const loaded = new Map<StageId, LoadedStage>();

async function loadStage(id: StageId): Promise<LoadedStage> {
  const stage = loaded.get(id) ?? (await STAGES[id]());
  return getOrCreate(loaded, id, () => completed({ ...stage, id }));
}

const routes = new Map<ClientId, Route>();

export async function loadRoute(id: ClientId): Promise<Route> {
  if (!routes.has(id)) await Promise.all(stageIdsOf(id).map(loadStage));
  return routeOf(id);
}

/** The same as `loadRoute`, for a client whose stages are loaded already. */
export function routeOf(id: ClientId): Route {
  const running = (stage: LoadedStage): LoadedStage => {
    const version = stage.label === productOf(id) && pinnedVersion(id);
    return version ? inVersion(stage, version) : newestOf(stage);
  };
  return getOrCreate(routes, id, () => ({ id, stages: stagesOf(id).map(running) }));
}

/** A loaded client's stages, with the rules of all their versions. */
export function stagesOf(id: ClientId): LoadedStage[] {
  const stages = stageIdsOf(id).map((stage) => loaded.get(stage) as LoadedStage);
  const [first, next] = stages;
  return first?.aloneRules && !next ? [{ ...first, rules: first.aloneRules }] : stages;
}

/** Every stage, once, with the rules of all its versions, in the order of the routes. */
export function loadAllStages(): Promise<LoadedStage[]> {
  return Promise.all([...new Set(CLIENT_IDS.flatMap(stageIdsOf))].map(loadStage));
}

/** Gives the rules their stage's evidence, and marks those that were removed before any modelled version. */
function completed(stage: LoadedStage): LoadedStage {
  const releases = releasesOf(stage.label);
  const isPast = ({ versions }: ClientRule): boolean =>
    versions?.removed !== undefined && !releases.some((release) => holdsIn(versions, release));
  const { evidence } = stage;
  return mapRules(stage, (rule) => ({ evidence, ...rule, ...(isPast(rule) && { isPast: true }) }));
}

/** The stage in its newest version. It keeps the past rules, which give notes. */
const newestOf = memoize((stage: LoadedStage): LoadedStage => {
  const release = releasesOf(stage.label).at(-1);
  if (!release) return stage;
  return mapRules({ ...stage, release }, (rule) =>
    rule.isPast || holdsIn(rule.versions, release) ? rule : [],
  );
});

/** The stage as that version of its product runs it. Its messages name the version. */
function inVersion(stage: LoadedStage, release: string): LoadedStage {
  const newest = releasesOf(stage.label).at(-1);
  const running = mapRules(stage, (rule) => (holdsIn(rule.versions, release) ? rule : []));
  const pinned = { ...running, release, label: `${stage.label} ${release}`, version: release };
  if (newest && compareVersions(release, newest) <= 0) return pinned;
  return { ...unrecorded(pinned), version: `not recorded, so taken to be as ${newest ?? stage.version}` };
}

/** The same stage, of which nothing is "observed". */
function unrecorded(stage: LoadedStage): LoadedStage {
  const { certainty, resultCertainty = "unknown" } = stage;
  const capped = (known: Certainty): Certainty => leastCertain([known, "inferred"]);
  return {
    ...mapRules(stage, (rule) => ({ ...rule, certainty: capped(certaintyOf(rule)) })),
    certainty: (call) => capped(typeof certainty === "function" ? certainty(call) : certainty),
    resultCertainty: capped(resultCertainty),
  };
}

function mapRules(stage: LoadedStage, change: (rule: ClientRule) => ClientRule | []): LoadedStage {
  // A rule may be in several lists, and must stay one object.
  const once = memoize(change);
  const [aloneRules, strictRules] = [stage.aloneRules?.flatMap(once), stage.strictRules?.flatMap(once)];
  return { ...stage, rules: stage.rules.flatMap(once), aloneRules, strictRules };
}
