import { memoize } from "../../cache/memoize.ts";
import type { CauseId } from "../../causes/index.ts";
import { isObject, type JsonObject, listOf } from "../../json/value.ts";
import { CLAUDE_CODE_DOCS, cite, claudeIssue, reported } from "../../rules/evidence.ts";
import { args, NUMBER, toolLimit } from "../../rules/examples.ts";
import { patternFeatures } from "../../schema/pattern-syntax.ts";
import { refsOf } from "../../schema/refs.ts";
import { COMBINATORS, forEachSubschema, propertiesOf, type Schema, walkSchema } from "../../schema/walk.ts";
import { code, codeList } from "../../text.ts";
import { hasAny, hasType, isUnconstrained, keywordSet, optionalNames } from "../keywords.ts";
import { rejections } from "../rejections.ts";
import type { Stage } from "../stage.ts";
import { maySendAsText, predictArguments } from "../steps/json-text.ts";
import { anthropicTools, TOOL_TYPE } from "./anthropic-tools.ts";
import { lacksType, overLimit, ROOT_NOT_OBJECT, rejectRootKeywords, unknownWhere } from "./parts.ts";

const STRICT_DOCS = "https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules";

const ANTHROPIC_RULES = rejections([
  ...anthropicTools.rules,
  {
    id: "anthropic/root-combinator",
    cause: "root-union",
    title: "`oneOf`, `anyOf` or `allOf` at the root fails the request",
    errors: [/input_schema does not support oneOf, allOf, or anyOf/],
    evidence: [
      cite("vendor-docs", CLAUDE_CODE_DOCS, "2026"),
      claudeIssue(10606, "2025"),
      reported("code-yeongyu/senpi/issues/952", "through Cursor, 2026-08"),
    ],
    tool: rejectRootKeywords(COMBINATORS),
  },
  {
    id: "anthropic/root-not-object",
    ...ROOT_NOT_OBJECT,
    errors: [/input_schema\.type: Field required/],
    evidence: [TOOL_TYPE, reported("Kilo-Org/kilocode/issues/12238", "2026-07")],
  },
  {
    id: "anthropic/typeless-stringified",
    cause: "untyped",
    harm: "call-broken",
    title: "An untyped argument may be sent as a string",
    summary:
      "Claude was once seen to write an untyped top-level argument as JSON text outside Claude Code too.",
    evidence: [reported("inkeep/agents/pull/1285", "version unknown")],
    certainty: "unknown",
    tool: predictArguments(isUnconstrained, (at) => `may send ${at} as a string, because it has no type`),
    call: maySendAsText((value) => typeof value !== "string"),
  },
]);

const NOT_STRICT = keywordSet(
  "oneOf not minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems uniqueItems " +
    "contains minContains maxContains",
);

const STRICT_FORMATS = keywordSet("date-time time date duration email hostname uri ipv4 ipv6 uuid");

/** True for an `allOf` that the API cannot merge: a part is not a plain schema, or the types conflict. */
function isUnmergeable({ allOf }: JsonObject): boolean {
  const parts = listOf(allOf).filter(isObject);
  if (parts.length < 2) return false;
  const types = new Set(parts.map(({ type }) => type).filter((type) => typeof type === "string"));
  return types.size > 1 || parts.some((part) => hasAny(part, ["$ref", "anyOf", "allOf"]));
}

/** The subschemas whose `$ref` closes a cycle. */
const recursiveRefs = memoize((root: JsonObject) => {
  const closing = new Set<JsonObject>();
  const open = new Map<Schema, boolean>();
  const visit = (node: Schema): void => {
    if (!isObject(node) || open.has(node)) return;
    open.set(node, true);
    const target = refsOf(root).resolve(node)?.schema;
    if (target !== undefined && open.get(target)) closing.add(node);
    else if (target !== undefined) visit(target);
    forEachSubschema(node, visit);
    open.set(node, false);
  };
  visit(root);
  return closing;
});

function strictProblems(node: JsonObject, root: JsonObject): [words: string, cause?: CauseId][] {
  const keywords = Object.keys(node).filter((keyword) => NOT_STRICT.has(keyword));
  const { format } = node;
  const problems: [found: unknown, words: string, cause?: CauseId][] = [
    [keywords.length > 0, codeList(keywords)],
    [hasType(node, "object") && node.additionalProperties !== false, "no `additionalProperties: false`"],
    [node.anyOf && hasAny(node, ["type", "properties"]), "`anyOf` beside `type` or `properties`"],
    [typeof node.minItems === "number" && node.minItems > 1, "a `minItems` above 1"],
    [
      [...listOf(node.enum), node.const].some((value) => typeof value === "object" && value),
      "an object or array in `enum` or `const`",
    ],
    [isUnmergeable(node), "an `allOf` whose parts cannot be merged"],
    [
      hasType(node, "string") && typeof format === "string" && !STRICT_FORMATS.has(format),
      `the \`format\` ${code(String(format))}`,
      "unknown-format",
    ],
    [
      typeof node.pattern === "string" && patternFeatures(node.pattern).size > 0,
      "a `pattern` that is too advanced",
      "advanced-pattern",
    ],
    [typeof node.$ref === "string" && !node.$ref.startsWith("#"), "an external `$ref`"],
    [recursiveRefs(root).has(node), "a recursive `$ref`", "circular-ref"],
  ];
  return problems.filter(([found]) => found).map(([, ...problem]) => problem);
}

const ANTHROPIC_STRICT_RULES = rejections([
  {
    id: "anthropic-strict/unsupported",
    cause: "strict-mode",
    title: "Strict mode rejects the schema",
    summary:
      "Open objects, recursion, `oneOf`, `not`, an `allOf` that cannot be merged, less common formats, and most bounds on numbers, strings and arrays fail a strict request.",
    advice:
      "Close every object and move the limits into the description, or leave strict mode off for this tool.",
    errors: [
      /For '(?<type>\w+)' type, (?:propert(?:y|ies) )?'?(?<keyword>m(?:in|ax)(?:imum|Length|Items)|exclusiveM(?:in|ax)imum|multipleOf|uniqueItems)/,
      /For '(?<type>object)' type, 'additionalProperties/,
    ],
    evidence: [cite("vendor-docs", STRICT_DOCS, "2026")],
    examples: args({ ...NUMBER, maximum: 10 }, NUMBER, { additionalProperties: false }),
    enter(node, view): undefined {
      const problems = strictProblems(node, view.tool.inputSchema);
      if (problems.length === 0) return;
      view.block((at) => `${at} has ${problems.map(([words]) => words).join(", and ")}`, {
        cause: problems.every(([, cause]) => cause) ? problems[0]?.[1] : undefined,
        keywords: Object.keys(node).filter((keyword) => NOT_STRICT.has(keyword)),
      });
    },
  },
  {
    id: "anthropic-strict/complexity",
    cause: "large-catalog",
    title: "The catalog is too large for strict mode",
    summary:
      "One request holds at most 20 strict tools, 24 optional parameters and 16 parameters that are unions.",
    advice: "Turn strict mode on for fewer tools.",
    errors: [
      /compiled grammar is too large/,
      /too many (?:strict tools|optional parameters|parameters with union types)/,
    ],
    evidence: [cite("vendor-docs", STRICT_DOCS, "2026; the figures are second-hand")],
    examples: toolLimit(20),
    catalog(tools) {
      let optional = 0;
      let unions = 0;
      for (const { inputSchema } of tools) {
        walkSchema(inputSchema, (node) => {
          optional += optionalNames(node).length;
          for (const property of Object.values(propertiesOf(node)))
            if (isObject(property) && (property.anyOf || Array.isArray(property.type))) unions++;
        });
      }
      const excess = overLimit(
        [tools.length, 20, "tools"],
        [optional, 24, "optional parameters"],
        [unions, 16, "unions"],
      );
      return excess && `the catalog has ${excess}`;
    },
  },
]);

export const anthropic: Stage = {
  ...anthropicTools,
  about: "Tools passed to the API as they are.",
  rules: ANTHROPIC_RULES,
  certainty: unknownWhere(lacksType),
};

export const anthropicStrict: Stage = {
  ...anthropic,
  label: "Anthropic API (strict)",
  about: "The same, with `strict: true` on every tool.",
  rules: [...ANTHROPIC_RULES, ...ANTHROPIC_STRICT_RULES],
};
