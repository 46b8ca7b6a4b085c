import type { Match } from "./types.ts";

/**
 * Errors of programs, or of old versions, that no rule models: such a rule would flag most healthy catalogs.
 * The message is the only evidence, and the match describes the subschema that it is about.
 */
export const UNMODELLED: readonly (Match & { pattern: RegExp })[] = [
  // https://github.com/openai/codex/issues/2058
  {
    pattern: /MCP tool to OpenAI tool.{0,20}missing field `type`/,
    cause: "untyped",
    sender: "Codex",
    lacks: "type",
    problem: "no `type`",
    advice: "Give it a `type` of its own.",
    seenIn: "0.14.0 to 0.20.0",
  },
  // https://github.com/Tiberriver256/mcp-server-azure-devops/issues/258
  {
    pattern: /MCP tool to OpenAI tool.{0,20}invalid type: map, expected a boolean/,
    cause: "unsupported-keyword",
    sender: "Codex",
    keyword: "additionalProperties",
    value: '"additionalProperties":{',
    problem: "a schema under `additionalProperties`",
    advice: "Write `additionalProperties: true`, and say in the description what the values are.",
    seenIn: "of September 2025",
  },
  // https://github.com/firecrawl/firecrawl-mcp-server/issues/107
  {
    pattern: /meta-schema features \(.{0,40}\) that are not yet supported/,
    cause: "dialect",
    sender: "VS Code",
    keyword: "$schema",
    value: "json-schema.org/draft/20",
    problem: "a `$schema` newer than draft-07",
    advice: "Leave `$schema` out.",
    seenIn: "of September 2025",
  },
  // pydantic, in the official `mcp` package and in FastMCP. Only the first error counts.
  {
    pattern: /validation errors? for (?:\w+Arguments|call\[)[^=]{0,300}type=\w+, input_value=None,/,
    cause: "null-for-optional",
    sender: "The server (pydantic)",
    problem: "a type that rejects the null which the call sent",
    advice:
      "Add `| SkipJsonSchema[None]` to its annotation, and handle `None`: `= None` alone does not allow it.",
  },
  // https://github.com/google/adk-python/issues/5940
  {
    pattern: /KeyError: 'definitions'/,
    cause: "unfollowed-ref",
    sender: null,
    keyword: "$ref",
    value: "#/definitions/",
    problem: "a `$ref` into `definitions`",
    advice: "Use `$defs`, or write the definition in place.",
  },
];
