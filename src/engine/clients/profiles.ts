import { isObject } from "../json/value.ts";
import { CLAUDE_CODE_RULES } from "./agents/claude-code.ts";
import { CLAUDE_DESKTOP_RULES } from "./agents/claude-desktop.ts";
import { CODEX_PARSING_RULES, codexName, codexOld, LOWERING_RULES, rootProperties } from "./agents/codex.ts";
import { CODEX_BUDGET, compaction, unusedDefinitions } from "./agents/codex-size.ts";
import { CURSOR_RULES } from "./agents/cursor.ts";
import { GEMINI_CLI_RULES, GEMINI_RULES, isUnchartedForGemini } from "./agents/gemini.ts";
import { OPENCODE_GOOGLE_RULES, openaiKeywords, opencodeName, rootClosed } from "./agents/opencode.ts";
import { VSCODE_ENTERS, VSCODE_RULES } from "./agents/vscode.ts";
import { VSCODE_ARGUMENT_RULES } from "./agents/vscode-arguments.ts";
import { claudeCertainty, lacksType, unknownWhere } from "./certainty.ts";
import type { ClientId } from "./ids.ts";
import { ANTHROPIC_RULES, ANTHROPIC_STRICT_RULES } from "./providers/anthropic.ts";
import {
  OPENAI_STRICT_RULES,
  openaiArrayWithoutItems,
  openaiDanglingRef,
  openaiName,
  openaiRootCombinator,
} from "./providers/openai.ts";
import { keywordSet, type Profile } from "./rule.ts";
import { listRejected, typeHint } from "./sdk/mcp.ts";

const anthropicCertainty = unknownWhere(lacksType);
const openaiCertainty = unknownWhere(
  (node) => lacksType(node) || (isObject(node) && Array.isArray(node.items)),
);

/** Each client as the list of its rules, in the order in which it applies them. */
export const PROFILES: Record<ClientId, Profile> = {
  spec: { about: "A client that changes nothing.", rules: [], certainty: "observed" },
  "type-hint": {
    about:
      "A cautious model rather than a product: what passes here does not rely on a client reading unions or `$ref`s.",
    rules: [typeHint],
    certainty: "inferred",
  },
  "claude-code": { about: "The command-line client.", rules: CLAUDE_CODE_RULES, certainty: claudeCertainty },
  "claude-desktop": {
    about:
      "The bridge to local servers in Cowork and the Code tab. Chat mode and web connectors are not affected.",
    rules: CLAUDE_DESKTOP_RULES,
    certainty: "unknown",
  },
  anthropic: {
    about: "Tools passed to the API as they are.",
    rules: ANTHROPIC_RULES,
    certainty: anthropicCertainty,
  },
  "anthropic-strict": {
    about: "The same, with `strict: true` on every tool.",
    rules: [...ANTHROPIC_RULES, ...ANTHROPIC_STRICT_RULES],
    certainty: anthropicCertainty,
  },
  openai: {
    about:
      "Tools passed to the API with `strict: false`. The Responses API may turn strict mode on where `strict` is left out.",
    rules: [openaiName, openaiRootCombinator, openaiArrayWithoutItems, openaiDanglingRef],
    certainty: openaiCertainty,
  },
  "openai-strict": {
    about: "The same, with `strict: true` on every tool.",
    rules: [openaiName, openaiArrayWithoutItems, openaiDanglingRef, ...OPENAI_STRICT_RULES],
    certainty: openaiCertainty,
  },
  codex: {
    about: "The command-line client. It checks no arguments.",
    rules: [
      codexName,
      rootProperties,
      unusedDefinitions,
      codexOld,
      ...LOWERING_RULES,
      ...CODEX_PARSING_RULES,
      compaction,
    ],
    certainty: "observed",
    budget: CODEX_BUDGET,
  },
  gemini: {
    about:
      "The older `parameters` field of the Gemini API and Vertex AI. The limits of `parametersJsonSchema` are unknown.",
    rules: GEMINI_RULES,
    certainty: unknownWhere(isUnchartedForGemini),
    enters: keywordSet("properties items anyOf"),
  },
  "gemini-cli": {
    about: "The command-line client, which sends `parametersJsonSchema`.",
    rules: [listRejected, ...GEMINI_CLI_RULES],
    certainty: "observed",
  },
  vscode: {
    about: "Copilot Chat. Rules for a single model family are told, but leave the model view as it is.",
    rules: [...VSCODE_RULES, ...VSCODE_ARGUMENT_RULES],
    certainty: "inferred",
    enters: VSCODE_ENTERS,
  },
  opencode: {
    about: "With Anthropic or an OpenAI-compatible provider. It checks no arguments.",
    rules: [listRejected, opencodeName, rootClosed],
    certainty: "observed",
  },
  "opencode-google": {
    about: "With Google's provider and a Gemini model.",
    rules: [listRejected, opencodeName, ...OPENCODE_GOOGLE_RULES],
    certainty: "observed",
  },
  "opencode-openai": {
    about: "With OpenAI's provider, where it follows most of Codex's rules.",
    rules: [listRejected, opencodeName, rootClosed, ...LOWERING_RULES, openaiKeywords],
    certainty: "observed",
  },
  cursor: { about: "Little is known beyond these reports.", rules: CURSOR_RULES, certainty: "unknown" },
};
