import { joinPointer } from "../../json/pointer.ts";
import { isObject, type JsonObject, listOf, omit } from "../../json/value.ts";
import { DRAFT_07, POINT, STRINGS } from "../../rules/common-examples.ts";
import { claudeIssue, reported } from "../../rules/evidence.ts";
import { args, NUMBER, optionalArg, output } from "../../rules/examples.ts";
import { dialectOf } from "../../schema/dialect.ts";
import { refsOf } from "../../schema/refs.ts";
import { derivedTypes } from "../../schema/types.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import { isUnconstrained } from "../keywords.ts";
import { resultRules } from "../sdk/results.ts";
import { eachArgument, type RulePart, type Stage, withDefaults } from "../stage.ts";
import { isStructure } from "../steps/branches.ts";
import { CONTENT_ONLY } from "../steps/content.ts";
import { ARRIVED_AS_TEXT, predictArguments, sendAsText } from "../steps/json-text.ts";

/** The reports show objects and arrays arriving as JSON text. Nothing is known about scalars. */
const SENT_AS_TEXT: RulePart = {
  errors: ARRIVED_AS_TEXT,
  call: sendAsText((value) => typeof value === "object" && value !== null),
};

function erase(node: JsonObject, view: ViewDraft, what: string, ...keywords: string[]): JsonObject {
  const rest = omit(node, ...keywords);
  const name = view.topProperty;
  const types = derivedTypes(node, refsOf(view.tool.inputSchema)) ?? ["object"];
  if (name !== undefined && rest.type === undefined && types.some(isStructure)) {
    view.report((at) => `erases the ${what} of ${at}, and then sends it as a string`, { path: [name] });
  } else {
    // No report has a call break here, and every optional argument of a Python server is like this.
    view.report((at) => `erases the ${what} of ${at}`, { harm: "model-misled", severity: "info" });
  }
  return rest;
}

const ON_SDK_1 =
  'SDK 1.x declares draft-07 for every zod schema. With zod 4, add `.meta({ $schema: "https://json-schema.org/draft/2020-12/schema" })` to the output\'s `z.object()`, which a raw shape then needs. If it has a `z.tuple()`, which 2020-12 spells differently, upgrade to SDK 2.x instead.';

const RULES = withDefaults({ harm: "call-broken" }, [
  {
    id: "claude-desktop/output-draft7",
    cause: "dialect",
    title: "Every call of a tool whose output schema declares draft-07 is rejected",
    advice: `Remove \`$schema\` from the output schema, or declare 2020-12. ${ON_SDK_1}`,
    fixNote: ON_SDK_1,
    errors: [/JSON Schema declares an unsupported dialect/],
    evidence: [
      claudeIssue(86142, "1.28929.0"),
      reported("shashankswe2020-ux/whoop-mcp/issues/251", "2.2553.1"),
    ],
    examples: { flags: output({ ...POINT, $schema: DRAFT_07 }), passes: output(POINT) },
    tool: (_, view) =>
      dialectOf(view.tool.outputSchema ?? {}) === "draft-07"
        ? view.report("rejects every call, because the output schema declares draft-07")
        : undefined,
    call(call) {
      if (call.predicted.length > 0) call.reject("the output schema declares draft-07", { pointer: "" });
    },
  },
  {
    id: "claude-desktop/default-required",
    cause: "optional-with-default",
    title: "A call that left out an optional property with a `default` was rejected",
    summary:
      "It is a warning for `default: null`, which can be dropped at no cost. Any other default is a note, since most catalogs have one and it helps the model.",
    advice: "Drop the `default` and apply it in the handler, or tell users to upgrade Claude Desktop.",
    fixNote: "Or tell users to upgrade Claude Desktop.",
    libraryErrors: [/expected nonoptional/, /"expected": "nonoptional"/],
    evidence: [
      claudeIssue(94718, "2.110.1"),
      claudeIssue(95212, "2.110.1"),
      reported("homeassistant-ai/ha-mcp/issues/2472", "2.110.0; fixed in 2.2553"),
    ],
    versions: { added: "2.110.0", removed: "2.2553" },
    severity: "warning",
    examples: { flags: optionalArg({ ...NUMBER, default: 10 }), passes: optionalArg(NUMBER) },
    tool: eachArgument((property, view, name) => {
      if (!isObject(property) || !("default" in property)) return;
      if (requiredOf(view.tool.inputSchema).includes(name)) return;
      const clause = (at: string): string =>
        `from 2.110 until 2.2553 rejected a call that left out ${at}, because it has a \`default\``;
      view.report(clause, { severity: property.default === null ? "warning" : "info", path: [name] });
    }),
  },
  {
    id: "claude-desktop/unknown-args-stripped",
    cause: "open-root",
    title: "Undeclared arguments are removed",
    evidence: [claudeIssue(64305, "2026-05")],
    tool(schema, view): undefined {
      const { additionalProperties: others } = schema;
      if (schema.patternProperties || (isObject(others) && !isUnconstrained(others)))
        view.report("removes the arguments that the root's `properties` does not name");
      for (const keyword of ["anyOf", "oneOf", "allOf"])
        for (const [index, branch] of listOf(schema[keyword]).entries())
          for (const name of Object.keys(propertiesOf(branch))) {
            if (Object.hasOwn(propertiesOf(schema), name)) continue;
            const details = { pointer: joinPointer("", keyword, index, "properties", name), path: [name] };
            view.report(`removes ${code(name)}, which only a branch of the root names`, details);
          }
    },
    call(call) {
      for (const name of Object.keys(call.args)) {
        if (Object.hasOwn(propertiesOf(call.tool.inputSchema), name)) continue;
        const clause = `removes ${code(name)}, which is not in the root's \`properties\``;
        call.change(omit(call.args, name), clause, { pointer: "", path: [name] });
      }
    },
  },
  {
    id: "claude-desktop/typeless-stringified",
    cause: "untyped",
    title: "An object or array for a top-level property with no type is sent as JSON text",
    ...SENT_AS_TEXT,
    evidence: [claudeIssue(56263, "1.21459.0"), claudeIssue(78237, "1.40609.1")],
    tool: predictArguments(
      isUnconstrained,
      (at) => `sends an object or array for ${at} as a string, because it has no type`,
    ),
  },
  {
    id: "claude-desktop/union-erased",
    cause: "untyped-union",
    title: "A union is erased",
    summary:
      "Without its `anyOf` or `oneOf`, a property has no type left, so its objects and arrays are sent as JSON text.",
    ...SENT_AS_TEXT,
    evidence: [claudeIssue(56263, "1.21459.0"), claudeIssue(78237, "1.40609.1")],
    examples: args({ anyOf: [POINT, STRINGS] }, POINT),
    enter: (node, view) =>
      view.keyword === "properties" && (node.anyOf || node.oneOf)
        ? erase(node, view, "union", "anyOf", "oneOf", ...(Array.isArray(node.type) ? ["type"] : []))
        : undefined,
  },
  {
    id: "claude-desktop/type-array-erased",
    cause: "type-list",
    title: "A nullable type is erased",
    summary:
      "A property loses a list of types that has null, and its `enum` and `items` too. Objects and arrays are then sent as JSON text.",
    advice: "Use a single `type`, and let the property be left out in place of null.",
    ...SENT_AS_TEXT,
    evidence: [claudeIssue(58747, "2026-05"), claudeIssue(77194, "2026-07")],
    examples: args({ ...STRINGS, type: ["array", "null"] }, STRINGS),
    enter: (node, view) =>
      view.keyword !== "" && listOf(node.type).includes("null")
        ? erase(node, view, "type", "type", "enum", "items")
        : undefined,
  },
  {
    id: "claude-desktop/ref-erased",
    cause: "unfollowed-ref",
    title: "A `$ref` is erased",
    summary: "The definitions are dropped, not inlined. Objects and arrays are then sent as JSON text.",
    ...SENT_AS_TEXT,
    evidence: [reported("anthropics/claude-ai-mcp/issues/591", "2026-07")],
    enter(node, view) {
      if (view.keyword !== "")
        return node.$ref === undefined ? undefined : erase(node, view, "`$ref`", "$ref");
      if (!node.$defs && !node.definitions) return undefined;
      view.note("drops the definitions");
      return omit(node, "$defs", "definitions");
    },
  },
  ...resultRules(2),
  {
    id: "claude-desktop/empty-content",
    ...CONTENT_ONLY,
    title: "A result with empty `content` shows nothing, whatever its `structuredContent`",
    evidence: [reported("seuros/action_mcp/issues/181", "2026-01")],
    result(draft) {
      if (listOf(draft.result.content).length === 0) draft.given = [];
    },
  },
]);

export const claudeDesktop: Stage = {
  label: "Claude Desktop",
  kind: "agent",
  version: "as reported to 2.2553.1",
  about:
    "The bridge to local servers in Cowork and the Code tab. Chat mode and web connectors are not affected. It is assumed to check results as SDK 2.x does.",
  rules: RULES,
  resultCertainty: "inferred",
  certainty: "unknown",
  javascript: true,
};
