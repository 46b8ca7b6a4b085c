import { cite, type Evidence } from "../../rules/evidence.ts";
import { recordedIn, type Stage } from "../stage.ts";

const AI = "vercel/ai/tree/main/packages";
const LANGCHAIN = "langchain-ai/langchainjs/tree/main/libs";
const MASTRA = "mastra-ai/mastra/tree/main/packages";

/** The packages that the framework stages model, at which version, and where their source is kept. */
export const MODELLED = {
  ai: { version: "7.1.5", source: `${AI}/ai` },
  "@ai-sdk/mcp": { version: "2.0.108", source: `${AI}/mcp` },
  "@ai-sdk/anthropic": { version: "4.0.119", source: `${AI}/anthropic` },
  "@ai-sdk/google": { version: "4.0.137", source: `${AI}/google` },
  "@ai-sdk/openai": { version: "4.0.133", source: `${AI}/openai` },
  langchain: { version: "1.6.7", source: "langchain-ai/langchainjs" },
  "@langchain/core": { version: "1.5.1", source: "langchain-ai/langchainjs" },
  "@langchain/mcp-adapters": { version: "2.0.3", source: `${LANGCHAIN}/langchain-mcp-adapters` },
  "@langchain/anthropic": { version: "1.6.6", source: `${LANGCHAIN}/providers/langchain-anthropic` },
  "@langchain/google-genai": { version: "2.3.7", source: `${LANGCHAIN}/providers/langchain-google-genai` },
  "@langchain/openai": { version: "1.8.5", source: `${LANGCHAIN}/providers/langchain-openai` },
  "@mastra/core": { version: "1.85.0", source: `${MASTRA}/core` },
  "@mastra/mcp": { version: "2.11.0", source: `${MASTRA}/mcp` },
  "@mastra/schema-compat": { version: "1.4.0", source: `${MASTRA}/schema-compat` },
  "@openai/agents": { version: "0.20.0", source: "openai/openai-agents-js" },
  "@google/genai": { version: "3.6.1", source: "googleapis/js-genai" },
} as const;

type PackageName = keyof typeof MODELLED;

const versionOf = (name: PackageName): string => `${name} ${MODELLED[name].version}`;

/** The evidence for a rule that was read in a package's source, and seen when the package ran. */
export function seenIn(name: PackageName): Evidence[] {
  return [cite("recorded", MODELLED[name].source, versionOf(name))];
}

/** The members of a stage that is known from running these packages. By default a rule was seen in the last. */
export function framework(...names: PackageName[]): Omit<Stage, "label" | "about" | "rules"> {
  const last = names.at(-1) as PackageName;
  const recorded = recordedIn(MODELLED[last].source, versionOf(last));
  return { ...recorded, kind: "framework", version: names.map(versionOf).join(", ") };
}
