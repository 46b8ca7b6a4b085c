import { isObject } from "../../json/value.ts";
import { cite, reported, reproduced } from "../../rules/evidence.ts";
import { arg, args, optionalArg, STRING } from "../../rules/examples.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import { because, MAY_REJECT } from "../drafts.ts";
import { hasType, optionalNames } from "../keywords.ts";
import { DRAFT_ADVICE, invalidSubschemas, nameLimit, rejections } from "../rejections.ts";
import { type ClientRule, HARMLESS, type Stage } from "../stage.ts";
import { bareObject, danglingRef, lookaround, missingItems, rejects } from "./detectors.ts";
import { OPENAI_STRICT_RULES } from "./openai-strict.ts";
import {
  lacksType,
  PATTERN_ADVICE,
  ROOT_NOT_OBJECT,
  rejectRootKeywords,
  toolCountLimit,
  UNCONFIRMED_REJECTION,
  unknownWhere,
} from "./parts.ts";

const ROOT_REJECTED = reproduced("BerriAI/litellm/pull/38839", "Chat Completions, 2026-08");

const rootCombinator: ClientRule = {
  id: "openai/root-combinator",
  cause: "root-union",
  harm: "request-refused",
  title: "A root combinator fails the request",
  summary:
    "Chat Completions takes no combinator, `enum`, `const` or `not` at the root, with any model. In the Responses API, GPT-5 and later accept a union, so it is a warning for a client that is not known to use Chat Completions.",
  errors: [/schema must have type 'object' and not have 'oneOf'/],
  evidence: [
    ROOT_REJECTED,
    reported("langchain-ai/langchainjs/issues/9804", "GPT-5.2"),
    reported("BerriAI/litellm/pull/38792", "Responses API, GPT-4 and the o-series"),
  ],
  tool: rejectRootKeywords([...COMBINATORS, "enum", "const", "not"]),
};

/** What is known only of Chat Completions, and holds in strict mode too. */
const CHAT_LIMITS = rejections([
  {
    id: "openai/invalid-schema",
    ...UNCONFIRMED_REJECTION,
    cause: "invalid-keyword",
    title: "An invalid schema may fail the request",
    summary:
      "The API was seen to check a schema against a meta-schema. Which dialect counts is unknown, so the simulated request goes through.",
    advice: DRAFT_ADVICE,
    errors: [
      /Invalid schema for function.{0,2000}? is not (?:of type '|valid under any of the given schemas)/,
    ],
    evidence: [
      reported("smallmain/vscode-unify-chat-provider/issues/162", "2026-05"),
      reported("nerding-io/n8n-nodes-mcp/issues/83", "Azure, 2025-04"),
    ],
    tool(_, view): undefined {
      for (const { pointer, cause, clause } of invalidSubschemas(view.tool.inputSchema, "2020-12"))
        view.report(because(MAY_REJECT, clause), { cause, pointer });
    },
  },
  {
    id: "openai/tool-count",
    ...toolCountLimit(128, " in Chat Completions"),
    title: "Too many tools may fail the request",
    summary:
      "Chat Completions takes at most 128 tools in a request. No limit is known for the Responses API.",
    errors: [/Invalid 'tools': array too long/],
    evidence: [
      reported("vishalmysore/Tools4AI/issues/16", "2024-05"),
      reported("anomalyco/opencode/issues/4909", "GPT-5.1 through GitHub Copilot, 2025-11"),
    ],
    certainty: "unknown",
  },
]);

const ALWAYS = rejections([
  {
    id: "openai/tool-name",
    ...nameLimit(64),
    errors: [/Invalid 'tools\[\d+\]\.(?:function\.)?name': string (?:too long|does not match)/],
    evidence: [
      cite(
        "source-read",
        "openai/openai-node/blob/7b7d6ca71130d37ec09792c50056b47861f2eccf/src/resources/shared.ts",
        "openai-node 7.5.0",
      ),
    ],
  },
  {
    id: "openai/root-not-object",
    ...ROOT_NOT_OBJECT,
    errors: [/schema must be a JSON Schema of 'type: \\?"object/],
    evidence: [
      ROOT_REJECTED,
      reported("elie222/inbox-zero/issues/2231", "2026-04"),
      reported("twentyhq/twenty/pull/22284", "2026-06"),
    ],
  },
  {
    id: "openai/array-without-items",
    cause: "array-without-items",
    title: "An array with no `items` fails the request",
    summary: "That holds also where `array` is one of a list of types.",
    errors: [/array schema missing items/],
    evidence: [
      reproduced("sigoden/aichat/pull/1049", "2024-12"),
      reported("spacelift-io/spacectl/issues/402", "2026-03"),
      reported("ruvnet/ruflo/issues/1294", "version unknown"),
    ],
    enter: rejects((node) => hasType(node, "array") && missingItems(node)),
  },
  {
    id: "openai/dangling-ref",
    ...UNCONFIRMED_REJECTION,
    cause: "dangling-ref",
    title: "A dangling `$ref` may fail the request",
    summary:
      "An OpenAI-compatible backend rejected a request over a `$ref` with no target. Whether OpenAI does is unknown, so the simulated request goes through.",
    evidence: [reported("open-webui/computer/issues/87", "version unknown")],
    enter: rejects(danglingRef),
  },
]);
const NOT_STRICT_ONLY = rejections([
  {
    id: "openai/bare-root",
    ...UNCONFIRMED_REJECTION,
    cause: "bare-object",
    title: "A root with no `properties` may fail the request",
    summary:
      "Reports of a root with no `properties` are common. They do not say whether strict mode was on, so the simulated request goes through.",
    advice: "Add `properties: {}`.",
    errors: [/object schema missing properties/],
    evidence: [
      reported("langchain-ai/langchain-mcp-adapters/issues/137", "2025-05"),
      reported("NousResearch/hermes-agent/pull/2095", "2026-03"),
    ],
    tool: rejects(bareObject),
  },
  {
    id: "openai/lookaround",
    ...UNCONFIRMED_REJECTION,
    cause: "advanced-pattern",
    title: "A lookaround may fail the request",
    summary:
      "Newer models on the Responses API reject a lookahead or lookbehind in a `pattern`. The reports do not say whether strict mode was on, so the simulated request goes through.",
    advice: PATTERN_ADVICE,
    errors: [/regex lookaround is not supported/],
    evidence: [
      reported("anomalyco/opencode/issues/32073", "GPT-5.5, 2026-06"),
      reported("decolua/9router/issues/1556", "GPT-5.5, 2026-05"),
    ],
    enter: rejects(lookaround),
  },
  {
    id: "openai/unicode-property",
    ...UNCONFIRMED_REJECTION,
    cause: "advanced-pattern",
    title: "A Unicode property may fail the request",
    summary:
      "A backend that checks as OpenAI does rejected a `pattern` with `\\p{…}`. Whether OpenAI itself does is unknown, so the simulated request goes through.",
    advice: PATTERN_ADVICE,
    errors: [/'(?<value>[^']{0,300}\\p\{[^']{0,300})' is not a 'regex'/],
    evidence: [reported("zed-industries/zed/issues/60474", "2026-07")],
    examples: args({ ...STRING, pattern: "^\\p{L}+$" }, { ...STRING, pattern: "^[a-z]+$" }),
    enter: rejects(
      ({ pattern }) =>
        typeof pattern === "string" &&
        /(?<!\\)(?:\\\\)*\\p\{/i.test(pattern) &&
        ((at) => `the \`pattern\` of ${at} has a Unicode property`),
    ),
  },
]);
const WHEN_NOT_STRICT = [...ALWAYS, ...NOT_STRICT_ONLY];
const WHEN_STRICT = [...ALWAYS, ...OPENAI_STRICT_RULES];

const implicitStrict: ClientRule = {
  id: "openai/implicit-strict",
  ...HARMLESS,
  title: "The Responses API is strict unless told otherwise",
  summary:
    'Where a client leaves `strict` out, the Responses API makes every property required if it can, and the model fills the optional ones with `""`, `0` or `[]`.',
  advice: "Let the handler treat an empty value as left out. A client should send `strict: false`.",
  evidence: [
    cite("vendor-docs", "https://developers.openai.com/api/docs/guides/function-calling", "2026-09"),
    reported("open-webui/open-webui/pull/30046", "2026-09"),
    reported("0xPlaygrounds/rig/issues/2477", "2026-09"),
  ],
  examples: { flags: optionalArg(STRING), passes: arg(STRING) },
  tool(schema, view): undefined {
    if (optionalNames(schema).length === 0) return;
    view.note("makes the optional arguments required, if a client of its Responses API leaves `strict` out");
  },
};

const API = {
  label: "OpenAI API",
  kind: "provider",
  version: "2026",
  certainty: unknownWhere((node) => lacksType(node) || (isObject(node) && Array.isArray(node.items))),
} as const;

export const openai: Stage = {
  ...API,
  about:
    "Tools passed to the API with `strict: false`, unless an earlier stage turns it on. An agent or framework reaches it through the Responses API, or an endpoint that is not known.",
  rules: [{ ...rootCombinator, severity: "warning" }, ...WHEN_NOT_STRICT],
  aloneRules: [rootCombinator, ...WHEN_NOT_STRICT, ...CHAT_LIMITS, implicitStrict],
  strictRules: WHEN_STRICT,
};

export const openaiChat: Stage = {
  ...API,
  about: "For a client that was recorded sending all its tools to Chat Completions.",
  rules: [rootCombinator, ...CHAT_LIMITS, ...WHEN_NOT_STRICT],
};

export const openaiStrict: Stage = {
  ...API,
  label: "OpenAI API (strict)",
  about: "The same, with `strict: true` on every tool.",
  rules: [...WHEN_STRICT, ...CHAT_LIMITS],
};
