/**
 * What happens to the arguments of a call in Claude Code. First the model writes them: that it writes some as
 * JSON text is known only from reports. Then the client parses text, which is recorded.
 */

import { joinPointer, valueAt } from "../../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject } from "../../json/value.ts";
import { NUMBER_AS_TEXT, POINT } from "../../rules/common-examples.ts";
import { type Certainty, claudeIssue, reported } from "../../rules/evidence.ts";
import { args, NULL, NUMBER } from "../../rules/examples.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import { refsOf } from "../../schema/refs.ts";
import { derivedTypes } from "../../schema/types.ts";
import { propertiesOf } from "../../schema/walk.ts";
import type { CallDraft, ViewDraft } from "../drafts.ts";
import { isUnconstrained } from "../keywords.ts";
import { type ClientRule, eachArgument, HARMLESS, isSince, leastCertain, withDefaults } from "../stage.ts";
import { isStructure, reachable, takesText, typesIn, unionOf } from "../steps/branches.ts";
import {
  ARRIVED_AS_TEXT,
  convertArguments,
  maySendAsText,
  parseText,
  predictArguments,
  predictParsing,
  STRING_PARSED,
  sendAsText,
} from "../steps/json-text.ts";
import type { StageInfo } from "../types.ts";
import { recorded, recordedSince } from "./claude-code-evidence.ts";

const PARSES_UNTYPED = "2.1.246";
const TYPE_ADVICE = "Give the property a single `type`.";

/** The subschemas in which the client looks for a type. It follows unions, and a `$ref` to a definition. */
function branchesOf(property: Json | undefined, root: JsonObject): JsonObject[] {
  return reachable(property, (node) => {
    if (node.type !== undefined) return [];
    const { $ref } = node;
    const isFollowed = typeof $ref === "string" && /^#\/(\$defs|definitions)\/[^/]+$/.test($ref);
    return isFollowed ? [valueAt(root, $ref.slice(1)) ?? null] : unionOf(node);
  });
}

/** True for `{}` and for standard annotations alone. */
function hasOnlyAnnotations(property: Json | undefined): boolean {
  return isObject(property) && Object.keys(property).every((key) => KEYWORDS.get(key)?.role === "annotation");
}

/** The types as which the client parses a string for this top-level property. A union gives only one. */
function targetsOf(property: Json | undefined, root: JsonObject, stage: StageInfo): Json[] {
  if (hasOnlyAnnotations(property))
    return isSince(stage, PARSES_UNTYPED) ? ["object", "array", "number", "boolean"] : [];
  const types = typesIn(branchesOf(property, root)).filter((type) => type !== "null");
  const target = types.find(isStructure) ?? (types.includes("string") ? undefined : types[0]);
  return target ? [target] : [];
}

/** The types of a property that has `keyword` and no `type`, sorted, as in "null,object". */
function typesBehind(keyword: string, property: Json, { tool }: ViewDraft): string | undefined {
  if (!isObject(property) || !property[keyword] || property.type !== undefined) return undefined;
  return derivedTypes(property, refsOf(tool.inputSchema))?.toSorted().join() ?? "any";
}

const MODEL_RULES = withDefaults({ harm: "call-broken", byModel: true }, [
  {
    id: "claude-code/typeless-stringified",
    cause: "untyped",
    title: "An untyped argument is sent as a string",
    summary:
      "By reports, Claude writes JSON text for a top-level property whose schema is empty, or only has annotations such as `description`. These versions of the client pass that text on. Later ones parse it back.",
    errors: ARRIVED_AS_TEXT,
    evidence: [
      claudeIssue(82652, "2.1.212, 2.1.233", "maintainer-reproduced"),
      reported("superdoc/docx-editor/pull/3192", "2026-05"),
      recorded("2.1.190 to 2.1.245, for the client's part"),
    ],
    versions: { added: "≤2.1.190", removed: PARSES_UNTYPED },
    tool: predictArguments(isUnconstrained, (at) => `sends ${at} as a string, because it has no type`),
    call: sendAsText(),
  },
  {
    id: "claude-code/ref-stringified",
    cause: "unfollowed-ref",
    title: "Older versions sent a top-level property that is a `$ref` as JSON text",
    advice: "To support those versions too, inline the definition.",
    errors: ARRIVED_AS_TEXT,
    evidence: [claudeIssue(18260, "2.1.7"), claudeIssue(82652, "gone by 2.1.212", "maintainer-reproduced")],
    versions: { added: "≤2.1.7", removed: "≤2.1.190" },
    tool: predictArguments(
      (property, view) => ![undefined, "string"].includes(typesBehind("$ref", property, view)),
      (at) => `2.1.7 sent ${at} as a string, because it is a \`$ref\`; 2.1.190 no longer does`,
    ),
  },
  {
    id: "claude-code/nullable-object-stringified",
    cause: "nullable-union",
    title: "A nullable object may be sent as a string",
    summary:
      "One report has a top-level `anyOf` of an object and null arrive as JSON text. The client parses such text, unless the object's `type` is behind `allOf` or a `$ref` that it does not follow. The simulated call is left as it is.",
    advice: TYPE_ADVICE,
    errors: ARRIVED_AS_TEXT,
    evidence: [
      claudeIssue(80666, "2.1.214"),
      claudeIssue(82652, "unions kept in 2.1.233", "maintainer-reproduced"),
    ],
    certainty: "unknown",
    examples: args({ anyOf: [{ allOf: [POINT] }, NULL] }, { anyOf: [POINT, NULL] }),
    tool: predictArguments(
      (property, view) =>
        typesBehind("anyOf", property, view) === "null,object" &&
        targetsOf(property, view.tool.inputSchema, view.stage).length === 0,
      (at) => `may send the object ${at} as a string, by one report`,
    ),
    call: maySendAsText(isObject),
  },
  {
    id: "claude-code/null-as-string",
    cause: "nullable-union",
    title: "Null may be sent as a string",
    summary:
      'One report has null arrive as `"null"` for a top-level `anyOf` of a number and null, and the client never parses that text. The report was not confirmed, so the simulated call is left as it is.',
    advice: TYPE_ADVICE,
    evidence: [claudeIssue(81911, "2.1.220")],
    certainty: "unknown",
    examples: args({ anyOf: [NUMBER, NULL] }, NUMBER),
    tool: predictArguments(
      (property, view) =>
        ["integer,null", "null,number"].includes(typesBehind("anyOf", property, view) ?? ""),
      (at) => `may send null for ${at} as \`"null"\`, by one report`,
    ),
    call: maySendAsText((value) => value === null),
  },
]);

const typelessParsed: ClientRule = {
  id: "claude-code/typeless-parsed",
  cause: "untyped",
  harm: "call-broken",
  title: "A string for an untyped argument arrives as another type",
  summary:
    'For a top-level property whose schema is empty, or only has annotations, every string that is JSON text is parsed. So `"12345"` arrives as a number. It is a warning while the server takes the parsed value.',
  ...recordedSince(PARSES_UNTYPED),
  tool: eachArgument((property, view) => {
    if (!hasOnlyAnnotations(property)) return;
    const clause = (at: string): string =>
      `turns a string such as \`"12345"\` into a number for ${at}, because it has no type`;
    view.report(clause, { example: "12345" });
  }),
};

const stringParsed: ClientRule = {
  id: "claude-code/string-parsed",
  ...STRING_PARSED,
  summary:
    "Where a top-level union takes a string and an object or array, a string that is JSON text of the first such type is parsed.",
  tool(schema, view): undefined {
    for (const [name, property] of Object.entries(propertiesOf(schema))) {
      if (isObject(property) && typeof property.type === "string") continue;
      const branches = branchesOf(property, schema);
      if (takesText(branches) && typesIn(branches).find(isStructure) === "object")
        predictParsing(view, joinPointer("/properties", name));
    }
  },
};

/** After the API has rejected a schema, the client still parses by the published one. */
const schemaOf = (call: CallDraft): JsonObject =>
  (!call.tool.refusal && call.schema) || call.tool.inputSchema;

export const CALL_RULES: ClientRule[] = [
  ...MODEL_RULES,
  typelessParsed,
  stringParsed,
  {
    id: "claude-code/text-parsed",
    ...HARMLESS,
    title: "JSON text for a typed argument is parsed",
    summary:
      'A top-level string is parsed where the property has another type: directly, through a `$ref` to a definition, or in a union. A number must print as the same text, so `"007"` stays. Nothing is validated.',
    examples: NUMBER_AS_TEXT,
    call(call) {
      const root = schemaOf(call);
      convertArguments(call, root, {
        childOf: (parent, key) => (parent === root ? getOwn(propertiesOf(root), String(key)) : undefined),
        convert: (value, property) =>
          typeof value === "string" ? parseText(value, targetsOf(property, root, call.stage)) : undefined,
        ruleFor(property) {
          if (hasOnlyAnnotations(property)) return typelessParsed;
          return takesText(branchesOf(property, root)) ? stringParsed : undefined;
        },
      });
    },
  },
];

/**
 * How well it is known that these arguments arrive unchanged. That is recorded for a string, and for a value that
 * the client would parse back from text. For any other, it depends on how the model writes it.
 */
export function claudeCertainty(call: CallDraft): Certainty {
  const root = schemaOf(call);
  const certaintyOf = ([name, value]: [string, Json]): Certainty => {
    const property = getOwn(propertiesOf(root), name);
    const parsedBack = parseText(JSON.stringify(value), targetsOf(property, root, call.stage));
    if (typeof value === "string" || parsedBack !== undefined) return "observed";
    return value !== null && derivedTypes(property, refsOf(root)) ? "inferred" : "unknown";
  };
  return call.tool.refusal ? "unknown" : leastCertain(Object.entries(call.args).map(certaintyOf));
}
