import { memoize } from "../../cache/memoize.ts";
import type { JsonObject } from "../../json/value.ts";
import { POINT, POINT_REF, TYPE_LIST } from "../../rules/common-examples.ts";
import { cite, type Grade, reported } from "../../rules/evidence.ts";
import { outputs } from "../../rules/examples.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { whyAjvRejects } from "../ajv/compiles.ts";
import { NAME_PREFIXED } from "../common-rules.ts";
import { hasAny, nullableType } from "../keywords.ts";
import { type Stage, withDefaults } from "../stage.ts";
import { validation } from "../steps/validate.ts";

const SOURCE = "google-gemini/gemini-cli/blob/5411f113cafae26161b4969b0237b8e1e024e2c2/packages/core/src";
const cli = (file: string, grade: Grade = "recorded") => [
  cite(grade, `${SOURCE}/${file}`, "Gemini CLI 0.72.0"),
];

const buildFor = memoize((schema: JsonObject) => {
  if (whyAjvRejects(schema, false)) return undefined;
  return schema.$schema === DIALECT_URIS["2020-12"] ? "2020-12" : "draft-07";
});

const RULES = withDefaults({ harm: "tool-lost" }, [
  {
    id: "gemini-cli/output-unchecked",
    title: "An output schema that does not compile is skipped",
    summary: "Where Ajv cannot compile an output schema, the tool stays and its results are not checked.",
    evidence: cli("tools/mcp-client.ts", "source-read"),
    examples: outputs(POINT_REF, POINT),
    recovers: ({ rule }) => rule.id === "mcp-sdk-1/output-uncompilable",
  },
  {
    id: "gemini-cli/name",
    ...NAME_PREFIXED,
    summary: "A tool is named `mcp_<server>_<tool>`. A name over 63 characters loses its middle.",
    evidence: cli("tools/mcp-tool.ts"),
    name(given, server) {
      const name = `mcp_${server}_${given}`.replace(/[^\w.:-]/g, "_");
      return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
    },
  },
  {
    id: "gemini-cli/typeless-dropped",
    cause: "untyped",
    title: "A tool with an untyped property used to be dropped",
    summary: "Before 0.8.0, every subschema needed a `type` or a combinator.",
    advice: "To support those versions too, give it a `type`.",
    errors: [/has missing types in its parameter schema/],
    evidence: [
      cite("source-read", "google-gemini/gemini-cli/commit/11c995e9faa0", "0.1.19; removed in 0.8.0"),
    ],
    versions: { added: "≤0.1.19", removed: "0.8.0" },
    enter(node, view): undefined {
      if (view.topProperty === undefined || hasAny(node, ["type", "anyOf", "oneOf", "allOf"])) return;
      view.report((at) => `0.1.19 dropped this tool, because ${at} has no \`type\`; 0.8.0 no longer does`);
    },
  },
  {
    id: "gemini-cli/nullable",
    title: "A list of one type and null becomes that type with `nullable: true`",
    evidence: cli("tools/mcp-client.ts"),
    examples: TYPE_LIST,
    enter(node, view) {
      const type = nullableType(node);
      if (type === undefined) return undefined;
      view.note((at) => `writes the null type of ${at} as \`nullable\``);
      return { ...node, type, nullable: true };
    },
  },
  {
    id: "gemini-cli/validation",
    ...validation(buildFor, ({ schema }) => schema),
    summary:
      "A call that fails Ajv, formats included, is rejected. A schema is read as draft-07 unless `$schema` says 2020-12, and one that does not compile is not checked.",
    evidence: cli("utils/schemaValidator.ts"),
  },
  {
    id: "gemini-cli/extra-parameter",
    title: "A parameter is added",
    summary: "Every tool gets a boolean `wait_for_previous`, which reaches the server if the model sets it.",
    advice: "Let the server ignore arguments that it does not know.",
    evidence: [...cli("tools/tools.ts"), reported("MemPalace/mempalace/pull/322", "from 0.35.0")],
    tool(schema, view) {
      view.note("adds the parameter `wait_for_previous`");
      const description = "Whether this call waits for the earlier calls of its turn.";
      const properties = { ...propertiesOf(schema), wait_for_previous: { type: "boolean", description } };
      return { ...schema, properties };
    },
  },
]);

export const geminiCli: Stage = {
  label: "Gemini CLI",
  kind: "agent",
  version: "0.72.0",
  about: "The command-line client, which sends `parametersJsonSchema`.",
  rules: RULES,
  certainty: "observed",
  javascript: true,
};
