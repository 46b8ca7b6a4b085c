import { memoize } from "../../cache/memoize.ts";
import { type Path, valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf, omit } from "../../json/value.ts";
import { ANY_RESULT, NUMBER_AS_TEXT } from "../../rules/common-examples.ts";
import { arg, args, NUMBER, optionalArg, STRING, tool } from "../../rules/examples.ts";
import { refsOf } from "../../schema/refs.ts";
import { derivedTypes } from "../../schema/types.ts";
import { compileError, whyAjvRejects } from "../ajv/compiles.ts";
import { KEYWORDS_DROPPED, NAME_PREFIXED } from "../common-rules.ts";
import type { CallDraft, ViewDraft } from "../drafts.ts";
import { asksForNull, dropKeywords, hasNoProperties, keywordSet, optionalNames } from "../keywords.ts";
import { listCheck } from "../sdk/list.ts";
import { checkShape } from "../sdk/result-checks.ts";
import { resultMalformed } from "../sdk/results.ts";
import { HARMLESS, recordedIn, type Stage, withDefaults } from "../stage.ts";
import { APP_ONLY } from "../steps/app-only.ts";
import { isStructure, itemsOrMember, partsOf, reachable, typesIn } from "../steps/branches.ts";
import { blocksOf } from "../steps/content.ts";
import { convertArguments, parseText } from "../steps/json-text.ts";
import { hashIfChanged } from "../steps/names.ts";
import { checkCall, validation } from "../steps/validate.ts";

const buildFor = memoize((schema: JsonObject) => {
  const build =
    typeof schema.$schema === "string" && schema.$schema.includes("/2020-12/") ? "2020-12" : "draft-07";
  return compileError(schema, build) ? undefined : build;
});

/** Returns what replaces a value for which the schema names these types, or nothing to keep it. */
type Convert = (value: Json, types: Json[], path: Path) => Json | undefined;

function fits(value: Json, types: Json[]): boolean {
  return types.includes(jsonTypeOf(value)) || (typeof value === "number" && types.includes("number"));
}

const toBoolean: Convert = (value, types) =>
  typeof value === "string" && /^(true|false)$/i.test(value)
    ? parseText(value.toLowerCase(), types)
    : undefined;

const toText: Convert = (value, types) =>
  typeof value !== "object" && types.includes("string") ? String(value) : undefined;

/** An item of a list is parsed only as an object. */
const toStructure: Convert = (value, types, path) =>
  parseText(value, types.filter(typeof path.at(-1) === "number" ? (type) => type === "object" : isStructure));

const toNumber: Convert = (value, types) =>
  typeof value === "string" && /^\s*-?\d+(\.\d+)?\s*$/.test(value) && fits(Number(value), types)
    ? Number(value)
    : undefined;

/**
 * Coerces a call that fails the published schema. It goes over the call once for each kind of conversion. That to
 * numbers looks into no `$ref`, branch or map.
 */
function coerce(call: CallDraft): void {
  const root = call.tool.inputSchema;
  if (checkCall(root, call, buildFor)?.valid !== false) return;
  const targetOf = (node: JsonObject): Json[] =>
    node !== root && typeof node.$ref === "string" && node.$ref.startsWith("#/")
      ? [valueAt(root, node.$ref.slice(1)) ?? null]
      : [];
  const resolved = (schema: Json): JsonObject => reachable(schema, targetOf).at(-1) ?? {};
  const throughRefs = (node: JsonObject): Json[] => [...targetOf(node), ...partsOf(node)];
  const inBranches: typeof itemsOrMember = (schema, key) => {
    const parent = resolved(schema);
    if (typeof key === "number") return itemsOrMember(parent, key);
    const members = [parent, ...partsOf(parent).map(resolved)].map((node) => itemsOrMember(node, key));
    return members.find(isObject) ?? parent.additionalProperties;
  };
  const run = (convert: Convert, next: typeof partsOf, childOf: typeof itemsOrMember): void =>
    convertArguments(call, root, {
      childOf,
      convert(value, schema, path) {
        const types = typesIn(reachable(schema, next));
        return fits(value, types) ? undefined : convert(value, types, path);
      },
      isOnce: true,
    });
  for (const convert of [toBoolean, toText, toStructure]) run(convert, throughRefs, inBranches);
  run(toNumber, partsOf, itemsOrMember);
}

/** The types of the property that is being visited, if its calls are checked. */
function checkedTypes(node: JsonObject, { keyword, tool }: ViewDraft): string[] | undefined {
  const root = tool.inputSchema;
  return keyword === "properties" && buildFor(root) ? derivedTypes(node, refsOf(root)) : undefined;
}

const CALL_RULES = withDefaults({ harm: "call-broken" }, [
  {
    id: "qwen-code/arguments-coerced",
    title: "A call that fails the check is coerced",
    summary:
      "At any depth, text becomes an object, array, number or boolean, and a number or boolean becomes text. A value that already has one of the schema's types stays.",
    examples: NUMBER_AS_TEXT,
    call: coerce,
  },
  {
    id: "qwen-code/null-rejected",
    cause: "null-for-optional",
    severity: "warning",
    title: "Null is rejected where the schema suggests it",
    summary:
      "Null for an optional property is not taken as left out. It is reported where the `default` is null or the description asks for null, but the type does not allow it.",
    advice: 'Add "null" to the type, or stop suggesting null.',
    examples: { flags: optionalArg({ ...STRING, default: null }), passes: optionalArg(STRING) },
    enter(node, view): undefined {
      // The description of an object or array may ask for null inside it.
      if (node.default !== null && (!asksForNull(node) || typesIn([node]).some(isStructure))) return;
      if (checkedTypes(node, view)?.includes("null") !== false) return;
      const hint = node.default === null ? "that is its default" : "its description asks for it";
      view.report((at) => `rejects null for ${at}, although ${hint}`, { mistake: null });
    },
  },
  {
    id: "qwen-code/ref-not-coerced",
    cause: "unfollowed-ref",
    severity: "info",
    title: "Text for a number behind a `$ref` is rejected",
    summary: 'If a model writes `"8"` for a number, the client corrects that, except behind a `$ref`.',
    examples: args({ $ref: "#/$defs/Count" }, NUMBER, { $defs: { Count: NUMBER } }),
    enter(node, view): undefined {
      if (node.$ref === undefined || node.type !== undefined) return;
      if (!/^(integer|number)$/.test(String(checkedTypes(node, view)))) return;
      const clause = (at: string): string =>
        `rejects \`"8"\` for ${at}, because it coerces no number behind a \`$ref\``;
      view.report(clause, { mistake: "8" });
    },
  },
  {
    id: "qwen-code/validation",
    ...validation(buildFor, ({ tool }) => tool.inputSchema),
    summary:
      "A call that still fails Ajv after coercion, formats included, is rejected. The published schema is read as draft-07 unless `$schema` says 2020-12, and one that does not compile is not checked. For an invalid schema or another dialect, the real client skips the check of the first call, which is not modelled.",
  },
]);

/** 32-bit FNV-1a of the UTF-16 code units, as seven digits in base 36. */
function hashOf(name: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++)
    hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, "0");
}

/** It simplifies empty objects only in a valid schema of a dialect that its Ajv knows. */
const isKnown = memoize((schema: JsonObject) => whyAjvRejects(schema, false) === undefined);

const DROPPED = keywordSet("$schema $id uniqueItems");
const SAYS_NOTHING = keywordSet("$schema type properties additionalProperties title description");

const RULES = withDefaults(HARMLESS, [
  { id: "qwen-code/app-only", ...APP_ONLY },
  {
    ...listCheck(2),
    id: "qwen-code/list-rejected",
    summary:
      'The cause is an input root without `type: "object"`, or a member of the wrong kind, such as `annotations: null`.',
    output: undefined,
  },
  {
    id: "qwen-code/name",
    ...NAME_PREFIXED,
    summary:
      "A tool is named `mcp__<server>__<tool>`. If that has other characters than letters, digits, `_` and `-`, or more than 63, it is changed and ends in a hash.",
    name: (name, server) => hashIfChanged(`mcp__${server}__${name}`, 63, hashOf),
  },
  {
    id: "qwen-code/no-parameters",
    title: "A root with empty `properties` and nothing else is sent as no parameters",
    examples: { flags: tool(), passes: arg(STRING) },
    tool(schema, view) {
      const { properties, additionalProperties = !properties } = schema;
      if (!hasNoProperties(schema) || additionalProperties !== false) return undefined;
      if (!Object.keys(schema).every((keyword) => SAYS_NOTHING.has(keyword)) || !isKnown(schema))
        return undefined;
      view.note("shows this tool with no parameters");
      return null;
    },
  },
  {
    id: "qwen-code/keywords-dropped",
    ...KEYWORDS_DROPPED,
    summary:
      "The model gets no `$schema`, `$id`, `uniqueItems` or empty `properties`, and no `additionalProperties: false` unless every property is required. Calls are still checked against them.",
    examples: args({ type: "array", items: STRING, uniqueItems: true }, STRING),
    enter(node, view) {
      const isEmpty =
        node.properties !== undefined && hasNoProperties(node) && isKnown(view.tool.inputSchema);
      const isOpened = node.additionalProperties === false && (isEmpty || optionalNames(node).length > 0);
      const drops = (keyword: string): boolean =>
        DROPPED.has(keyword) || (keyword === "additionalProperties" && isOpened);
      const rest = dropKeywords(node, Object.keys(node).filter(drops), view);
      return isEmpty ? omit(rest ?? node, "properties") : rest;
    },
  },
  ...CALL_RULES,
  resultMalformed((draft) => checkShape(draft, 2)),
  {
    id: "qwen-code/result-as-text",
    title: "The model gets `structuredContent`, and then the text",
    summary:
      "The output schema is not checked. An error is given whole, in a message that also repeats the call. What happens to other blocks than one text is not recorded.",
    examples: ANY_RESULT,
    result(draft) {
      const { result } = draft;
      const { name } = draft.tool;
      const { content = [], structuredContent, isError } = result;
      const blocks = blocksOf(result);
      draft.isUncertain ||= blocks.length > 1 || blocks.some(({ type }) => type !== "text");
      const parts = [structuredContent, ...blocks.map((block) => block.text ?? block)];
      const response = [{ functionResponse: { name, response: { error: result, content } } }];
      draft.given = isError
        ? `MCP tool '${name}' reported tool error for function call: ${JSON.stringify({ name, args: {} })} with response: ${JSON.stringify(response)}`
        : parts
            .flatMap((part) => (typeof part === "object" ? JSON.stringify(part) : (part ?? [])))
            .join("\n");
    },
    afterRejection: (draft) => draft.thrown,
  },
]);

export const qwenCode: Stage = {
  label: "Qwen Code",
  kind: "agent",
  ...recordedIn("QwenLM/qwen-code", "0.24.4"),
  about:
    "The command-line client, with an OpenAI-compatible model and `alwaysLoadTools`. By default the model reaches tools through `tool_search`, which is not recorded.",
  rules: RULES,
  javascript: true,
};
