import { isObject, type Json } from "../../json/value.ts";
import { POINT, REF, UNTYPED } from "../../rules/common-examples.ts";
import { claudeIssue, reported } from "../../rules/evidence.ts";
import { args, NULL, NUMBER } from "../../rules/examples.ts";
import { refsOf } from "../../schema/refs.ts";
import { derivedTypes } from "../../schema/types.ts";
import { isUnconstrained } from "../keywords.ts";
import type { ClientRule } from "../rule.ts";
import { ARRIVED_AS_TEXT, maySendAsText, predictArguments, sendAsText } from "../stringify.ts";
import type { ViewDraft } from "../view-draft.ts";

const TYPE_ADVICE = "Put a `type` on the property itself.";

/** Tests for an `anyOf`, with no `type` beside it, of null and one of these types. */
function isNullable(...types: string[]): (schema: Json, view: ViewDraft) => boolean {
  return (schema, view) => {
    if (!isObject(schema) || !schema.anyOf || schema.type !== undefined) return false;
    const derived = derivedTypes(schema, refsOf(view.tool.inputSchema));
    return derived?.length === 2 && derived.includes("null") && derived.some((type) => types.includes(type));
  };
}

/** What happens to the arguments of a call, between the model and the server. */
export const CALL_RULES: ClientRule[] = [
  {
    id: "claude-code/typeless-stringified",
    cause: "untyped",
    harm: "call-broken",
    title: "An untyped argument is sent as a string",
    summary:
      "A top-level property whose schema is empty, or only has annotations such as `description`, is sent as JSON text. From 2.1.246 on, the real client parses that text back.",
    errors: ARRIVED_AS_TEXT,
    evidence: [
      claudeIssue(82652, "2.1.212, 2.1.233", "maintainer-reproduced"),
      reported("superdoc/docx-editor/pull/3192", "2026-05"),
    ],
    examples: UNTYPED,
    tool: predictArguments(isUnconstrained, (at) => `sends ${at} as a string, because it has no type`),
    call: sendAsText(),
  },
  {
    id: "claude-code/ref-stringified",
    cause: "unfollowed-ref",
    harm: "call-broken",
    title: "Older versions sent a top-level property that is a `$ref` as JSON text",
    advice: "To support those versions too, inline the definition.",
    errors: ARRIVED_AS_TEXT,
    evidence: [claudeIssue(18260, "2.1.7"), claudeIssue(82652, "gone by 2.1.212", "maintainer-reproduced")],
    versions: { added: "≤2.1.7", removed: "≤2.1.190" },
    examples: REF,
    tool: predictArguments(
      (schema, view) =>
        isObject(schema) &&
        schema.$ref !== undefined &&
        schema.type === undefined &&
        derivedTypes(schema, refsOf(view.tool.inputSchema))?.join() !== "string",
      (at) => `2.1.7 sent ${at} as a string, because it is a \`$ref\`; 2.1.212 no longer does`,
    ),
  },
  {
    id: "claude-code/nullable-object-stringified",
    cause: "nullable-union",
    harm: "call-broken",
    title: "A nullable object may be sent as a string",
    summary:
      "One report has a top-level `anyOf` of an object and null arrive as JSON text. A maintainer saw unions keep their type, so the simulated call is left as it is.",
    advice: TYPE_ADVICE,
    errors: ARRIVED_AS_TEXT,
    evidence: [
      claudeIssue(80666, "2.1.214"),
      claudeIssue(82652, "unions kept in 2.1.233", "maintainer-reproduced"),
    ],
    certainty: "unknown",
    examples: args({ anyOf: [POINT, NULL] }, POINT),
    tool: predictArguments(
      isNullable("object"),
      (at) => `may send the object ${at} as a string, by one report`,
    ),
    call: maySendAsText(isObject),
  },
  {
    id: "claude-code/null-as-string",
    cause: "nullable-union",
    harm: "call-broken",
    title: "Null may be sent as a string",
    summary:
      'One report has null arrive as `"null"` for a top-level `anyOf` of a number and null. It was never confirmed, so the simulated call is left as it is.',
    advice: TYPE_ADVICE,
    evidence: [claudeIssue(81911, "2.1.220")],
    certainty: "unknown",
    examples: args({ anyOf: [NUMBER, NULL] }, NUMBER),
    tool: predictArguments(
      isNullable("integer", "number"),
      (at) => `may send null for ${at} as \`"null"\`, by one report`,
    ),
    call: maySendAsText((value) => value === null),
  },
];
