import { isObject, type JsonObject, omit } from "../../json/value.ts";
import { DRAFT_07, NULL_MEMBER, STRINGS, UNTYPED_ROOT } from "../../rules/common-examples.ts";
import { claudeIssue, reported } from "../../rules/evidence.ts";
import { args, names, outputs, STRING, tool } from "../../rules/examples.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { hasAny } from "../keywords.ts";
import { blockBadKeys, blockInvalid, DRAFT_ADVICE } from "../rejections.ts";
import { blockBadRoot, blockScalarProperties, listRejectedByReports, memberProblems } from "../sdk/list.ts";
import { isSince, type RulePart, type Stage, withDefaults } from "../stage.ts";
import { APP_ONLY } from "../steps/app-only.ts";
import { replaceInvalid } from "../steps/names.ts";
import { describeCut } from "../wording.ts";
import { CALL_RULES, claudeCertainty } from "./claude-code-calls.ts";
import { docs, recorded, recordedSince, SDK_2_SINCE } from "./claude-code-evidence.ts";
import { flatten } from "./claude-code-flatten.ts";
import { loadChecks, RESULT_RULES } from "./claude-code-results.ts";
import { normalize, UNICODE_RULES } from "./claude-code-unicode.ts";

const TOLERANT_SINCE = "2.1.349";

const listRejected = listRejectedByReports("claude-code/list-rejected", [
  recorded("2.1.190 to 2.1.348"),
  reported("trycua/cua/issues/2977", "2026-08"),
  reported("Wynelson94/longhand/issues/9", "2.1.147"),
  reported("Mearman/mcp-wayback-machine/issues/29", "2026-05"),
  claudeIssue(44364, "2026-04"),
]);

const BOOLEAN_REJECTED = {
  cause: "boolean-schema",
  advice: "Write `{}` for `true`.",
  evidence: [recorded("2.1.190 to 2.1.273")],
  versions: { added: "≤2.1.190", removed: SDK_2_SINCE },
} satisfies RulePart;

function withoutNulls(object: JsonObject): JsonObject {
  const nulls = Object.keys(object).filter((key) => object[key] === null);
  return nulls.length > 0 ? omit(object, ...nulls) : object;
}

const LIST_RULES = withDefaults({ harm: "server-lost" }, [
  {
    ...listRejected,
    summary: `${listRejected.summary} From ${SDK_2_SINCE} on, an output schema may have any root.`,
    versions: { added: "≤2.1.190", changed: [SDK_2_SINCE], removed: TOLERANT_SINCE },
    output: (schema, view) => (isSince(view.stage, SDK_2_SINCE) ? undefined : blockBadRoot(schema, view)),
  },
  {
    id: "claude-code/boolean-list-rejected",
    ...BOOLEAN_REJECTED,
    title: "A top-level property whose schema is a boolean loses the server",
    examples: args(true, {}),
    tool: blockScalarProperties,
  },
  {
    id: "claude-code/output-list-rejected",
    ...BOOLEAN_REJECTED,
    title: "A boolean output property loses the server",
    examples: outputs(true, {}),
    output: blockScalarProperties,
  },
  {
    id: "claude-code/nulls-ignored",
    title: "A null member of a tool, or of its schema's root, counts as absent",
    ...recordedSince(TOLERANT_SINCE),
    examples: NULL_MEMBER,
    tool(schema, view) {
      const root = withoutNulls(schema);
      if (root !== schema || memberProblems(view.tool).length > 0) view.note("ignores members that are null");
      return root;
    },
  },
  {
    id: "claude-code/malformed-dropped",
    cause: "malformed-member",
    harm: "tool-lost",
    title: 'A tool is dropped over a root without `type: "object"`, or a member of the wrong kind',
    ...recordedSince(TOLERANT_SINCE),
    examples: UNTYPED_ROOT,
    tool(schema, view): undefined {
      blockBadRoot(schema, view);
      if (!view.tool.extras || memberProblems(view.tool).length === 0) return;
      const extras = { ...withoutNulls(view.tool.extras) };
      if (isObject(extras.annotations)) extras.annotations = withoutNulls(extras.annotations);
      const problems = memberProblems({ ...view.tool, extras });
      if (problems.length > 0) view.block(problems.join(", and "));
    },
  },
]);

/** The first version that flattens or drops what the API would reject. A remote flag can turn that on earlier. */
const GUARDS_SINCE = "2.1.328";

const DIALECT = "https://json-schema.org/draft/2020-12/schema";

const RULES = withDefaults({ harm: "tool-lost" }, [
  ...LIST_RULES,
  {
    id: "claude-code/name",
    title: "A tool is named `mcp__<server>__<tool>`",
    name: (name, server) => replaceInvalid(`mcp__${server}__${normalize(name)}`),
  },
  { id: "claude-code/app-only", ...APP_ONLY, ...recordedSince("2.1.280") },
  {
    id: "claude-code/long-name-dropped",
    cause: "tool-name",
    title: "A tool whose prefixed name is longer than 128 characters is dropped",
    advice: "Shorten the name of the tool or of the server.",
    ...recordedSince("2.1.292"),
    examples: names("x".repeat(128)),
    tool(_, view): undefined {
      if (view.name.length > 128)
        view.block(`its prefixed name has ${view.name.length} characters, over 128`);
    },
  },
  ...UNICODE_RULES,
  {
    id: "claude-code/root-combinator-dropped",
    cause: "root-union",
    title: "A tool with a root combinator is dropped",
    summary:
      "A tool with a root `oneOf`, `anyOf` or `allOf` is dropped, unless a remote flag turns flattening on.",
    evidence: [recorded("2.1.190 to 2.1.327"), claudeIssue(10606, "2.0.21, where the request failed")],
    versions: { added: "≤2.1.190", removed: GUARDS_SINCE },
    tool(schema, view) {
      const keyword = COMBINATORS.find((each) => schema[each] !== undefined);
      return keyword && view.block(`its root has ${code(keyword)}`);
    },
  },
  {
    id: "claude-code/root-combinator-flattened",
    cause: "root-union",
    title: "A root combinator is flattened",
    summary:
      "A root `oneOf`, `anyOf` or `allOf` becomes one object, and a sentence before the tool's description names the groups. The properties of a nested combinator vanish, and so do bad keys and boolean properties. The tool is dropped only if the combinator is not a list.",
    ...recordedSince(GUARDS_SINCE, docs("from 2.1.195, by a remote flag")),
    tool: (schema, view) => (hasAny(schema, COMBINATORS) ? flatten(schema, view) : undefined),
  },
  {
    id: "claude-code/bad-key-dropped",
    cause: "property-name",
    title: "A tool with a top-level key that is not 1 to 64 letters, digits, `_`, `.` or `-` is dropped",
    ...recordedSince(GUARDS_SINCE, docs("from 2.1.216, by a remote flag")),
    tool: blockBadKeys,
  },
  {
    id: "claude-code/invalid-schema-dropped",
    cause: "invalid-keyword",
    title: "A tool with an invalid schema is dropped",
    summary: "A tool whose schema is not valid 2020-12 is dropped, unless `$schema` names anything else.",
    advice: DRAFT_ADVICE,
    ...recordedSince(GUARDS_SINCE, docs("from 2.1.216, by a remote flag")),
    tool(schema, view) {
      const { $schema = DIALECT } = schema;
      const isChecked = $schema === DIALECT || $schema === `${DIALECT}#`;
      return isChecked ? blockInvalid(view, "2020-12", schema) : undefined;
    },
  },
  {
    id: "claude-code/description-cut",
    cause: "long-description",
    harm: "model-misled",
    title: "A long description is cut",
    summary:
      "A tool's description is cut at 2,048 characters, from 2.1.296 on at 4,096, and from 2.1.304 on at 16,384. With tool search turned off, the limit stays at 4,096.",
    advice:
      "Keep it within 2,048 characters, which every version passes on. Move details into the descriptions of the arguments.",
    evidence: [recorded(), claudeIssue(41593, "from 2.1.84")],
    versions: { changed: ["2.1.296", "2.1.304"] },
    examples: { flags: tool({ description: "x".repeat(16_385) }), passes: tool() },
    tool(_, view): undefined {
      const { description = "", stage } = view;
      const upFront = isSince(stage, "2.1.296") ? 4096 : 2048;
      if (description.length <= upFront) return;
      const limit = isSince(stage, "2.1.304") ? 16_384 : upFront;
      if (description.length <= limit) {
        const clause = describeCut("the tool's description", description, upFront);
        return view.report(`${clause}, if tool search is turned off`, { severity: "info" });
      }
      const older = limit > 2048 ? ". Up to 2.1.295, the limit is 2,048" : "";
      view.report(describeCut("the tool's description", description, limit) + older);
      // It does not split a surrogate pair.
      view.description = `${description.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}… [truncated]`;
    },
  },
  ...CALL_RULES,
  {
    id: "claude-code/refused-schema-emptied",
    cause: "invalid-keyword",
    harm: "model-misled",
    title: "A rejected schema loses its parameters",
    summary: "When the API rejects a schema, the request is repeated with no parameters for that tool.",
    advice: DRAFT_ADVICE,
    evidence: [recorded("2.1.358"), docs("from 2.1.300")],
    versions: { added: "2.1.300" },
    examples: args({ ...STRINGS, items: [STRING] }, STRINGS, { $schema: DRAFT_07 }),
    retries: ({ stage, rule }) => stage === "anthropic-tools" && rule.cause !== "tool-name",
    tool(_, view) {
      const { refusal } = view.tool;
      if (!refusal) return undefined;
      const { cause = refusal.rule.cause, pointer, clause } = refusal;
      view.moved.clear();
      const after = `after the Anthropic API ${clause}`;
      view.report(`shows this tool with no parameters, ${after}`, { cause, pointer });
      return { type: "object" };
    },
  },
  ...RESULT_RULES,
]);

export const claudeCode: Stage = {
  label: "Claude Code",
  kind: "agent",
  version: "2.1.358",
  about: "The command-line client, with its default settings and no remote flags.",
  evidence: [recorded()],
  rules: RULES,
  loadStateless: loadChecks,
  resultCertainty: "observed",
  certainty: claudeCertainty,
  collision: "first-kept",
  javascript: true,
};
