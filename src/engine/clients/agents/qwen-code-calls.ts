/** Qwen Code checks a call against the published schema. If it fails, it coerces the call and checks it again. */

import { memoize } from "../../cache/memoize.ts";
import { type Path, valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf } from "../../json/value.ts";
import { NUMBER_AS_TEXT } from "../../rules/common-examples.ts";
import { args, NUMBER, optionalArg, STRING } from "../../rules/examples.ts";
import { refsOf } from "../../schema/refs.ts";
import { derivedTypes } from "../../schema/types.ts";
import { compileError } from "../ajv/compiles.ts";
import type { CallDraft, ViewDraft } from "../drafts.ts";
import { asksForNull } from "../keywords.ts";
import { withDefaults } from "../stage.ts";
import { isStructure, itemsOrMember, partsOf, reachable, typesIn } from "../steps/branches.ts";
import { convertArguments, parseText } from "../steps/json-text.ts";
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

/** It goes over the call once for each kind of conversion. That to numbers looks into no `$ref`, branch or map. */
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

export const CALL_RULES = withDefaults({ harm: "call-broken" }, [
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
