import { joinPointer } from "../../json/pointer.ts";
import {
  ANY_TOOL,
  BAD_KEY,
  DRAFT_07,
  INVALID_KEYWORD,
  POINT,
  ROOT_UNION,
  STRINGS,
} from "../../rules/common-examples.ts";
import { CLAUDE_CODE_DOCS, cite, claudeIssue, type Evidence, reported } from "../../rules/evidence.ts";
import { args, input, names, outputs, STRING } from "../../rules/examples.ts";
import { dialectOf } from "../../schema/dialect.ts";
import { flattenRoot } from "../../schema/flatten.ts";
import { metaErrors } from "../../schema/meta.ts";
import { refsOf } from "../../schema/refs.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import { blockBadKeys, blockInvalid, DRAFT_ADVICE } from "../rejections.ts";
import { type ClientRule, HARMLESS, hasAny } from "../rule.ts";
import { SDK_TYPES } from "../sdk/evidence.ts";
import { blockScalarProperties, listRejectedByReports } from "../sdk/list.ts";
import { resultRules } from "../sdk/results.ts";
import type { Stage } from "../stage.ts";
import { replaceInvalid } from "../steps/names.ts";
import { CALL_RULES, claudeCertainty } from "./claude-code-calls.ts";

const docs = (versions: string): Evidence => cite("vendor-docs", CLAUDE_CODE_DOCS, versions);

const RULES: ClientRule[] = [
  listRejectedByReports("claude-code/list-rejected", [
    reported("trycua/cua/issues/2977", "2026-08"),
    reported("Wynelson94/longhand/issues/9", "2.1.147"),
    reported("Mearman/mcp-wayback-machine/issues/29", "2026-05"),
    claudeIssue(44364, "2026-04"),
  ]),
  {
    id: "claude-code/output-list-rejected",
    cause: "boolean-schema",
    harm: "server-lost",
    title: "A boolean output property loses the server",
    summary:
      "Like the SDK's client, it rejects the whole list over a top-level output property whose schema is `true`.",
    advice: "Write `{}` for `true`.",
    evidence: [
      reported("modelcontextprotocol/inspector/issues/1005", "version unknown"),
      { ...SDK_TYPES, grade: "source-read" },
    ],
    examples: outputs(true, {}),
    output: blockScalarProperties,
  },
  {
    id: "claude-code/name",
    ...HARMLESS,
    title: "A tool is named `mcp__<server>__<tool>`",
    evidence: [docs("2026")],
    examples: ANY_TOOL,
    name: (name, server) => replaceInvalid(`mcp__${server}__${name}`),
  },
  {
    id: "claude-code/long-name-dropped",
    cause: "tool-name",
    harm: "tool-lost",
    title: "A tool whose prefixed name is longer than 128 characters is dropped",
    advice: "Shorten the name of the tool or of the server.",
    evidence: [docs("2026")],
    examples: names("x".repeat(128)),
    tool: (_, view) =>
      view.name.length > 128
        ? view.block(() => `its prefixed name has ${view.name.length} characters, over 128`)
        : undefined,
  },
  {
    id: "claude-code/root-combinator-flattened",
    cause: "root-union",
    harm: "tool-lost",
    title: "A root combinator is flattened",
    summary:
      "A root `oneOf`, `anyOf` or `allOf` becomes one object with the properties of all branches. Where that fails, the tool is dropped.",
    evidence: [docs("from 2.1.195"), claudeIssue(10606, "2.0.21, where the request failed")],
    certainty: "inferred",
    examples: { ...ROOT_UNION, flags: input({ type: "object", anyOf: [POINT, STRING] }) },
    tool(schema, view) {
      if (!hasAny(schema, COMBINATORS)) return undefined;
      const flat = flattenRoot(schema, refsOf(schema));
      if (!flat) return view.block(() => "the branches at its root are not all objects");
      view.rewrote("model-told-less", () => "merges the branches at the root into one object");
      for (const [name, origin] of flat.origins) view.moved.set(joinPointer("/properties", name), origin);
      if (flat.alternatives.length === 0) return flat.schema;
      const note = `Give one of: ${flat.alternatives.map((names) => names.join(" + ")).join("; ")}.`;
      const { description } = schema;
      return {
        ...flat.schema,
        description: typeof description === "string" ? `${description} ${note}` : note,
      };
    },
  },
  {
    id: "claude-code/bad-key-dropped",
    cause: "property-name",
    harm: "tool-lost",
    title: "A tool is dropped over a key",
    summary:
      "A tool with a top-level key that is not 1 to 64 letters, digits, `_`, `.` or `-` is dropped. On some installations the whole request fails.",
    evidence: [docs("from 2.1.216"), claudeIssue(79418, "2.1.233", "maintainer-reproduced")],
    examples: BAD_KEY,
    tool: blockBadKeys,
  },
  {
    id: "claude-code/invalid-schema-dropped",
    cause: "invalid-keyword",
    harm: "tool-lost",
    title: "A tool with an invalid schema is dropped",
    summary: "A tool whose schema is not valid 2020-12 is dropped, unless `$schema` names another dialect.",
    advice: DRAFT_ADVICE,
    evidence: [docs("from 2.1.216")],
    examples: INVALID_KEYWORD,
    tool: (schema, view) => (dialectOf(schema) === "2020-12" ? blockInvalid(view, "2020-12") : undefined),
  },
  ...CALL_RULES,
  {
    id: "claude-code/refused-schema-emptied",
    cause: "invalid-keyword",
    harm: "model-misled",
    title: "A rejected schema loses its parameters",
    summary:
      "When the API rejects a schema, the tool is sent again with no parameters. Before 2.1.300 the request failed.",
    advice: DRAFT_ADVICE,
    evidence: [docs("from 2.1.300")],
    examples: args({ ...STRINGS, items: [STRING] }, STRINGS, { $schema: DRAFT_07 }),
    tool(schema, view) {
      if (dialectOf(schema) === "2020-12") return undefined;
      const [error] = metaErrors(view.tool.inputSchema, "2020-12");
      if (!error) return undefined;
      const clause = (at: string): string =>
        `shows this tool with no parameters, because the API rejects ${at}: ${error.message}`;
      view.moved.clear();
      view.rewrote("model-misled", clause, error.pointer);
      return null;
    },
  },
];

export const claudeCode: Stage = {
  label: "Claude Code",
  kind: "agent",
  version: "2.1.233, and its docs up to 2.1.300",
  about:
    "The command-line client, together with the Anthropic API: its reports cover both, and it fixes or drops what the API would reject. It is assumed to check results as SDK 1.x does.",
  rules: [...RULES, ...resultRules(1)],
  resultCertainty: "inferred",
  certainty: claudeCertainty,
  javascript: true,
};
