import { valueAt } from "../../../json/pointer.ts";
import { isObject, omit } from "../../../json/value.ts";
import { LOOKAHEAD, POINT_DEFS, POINT_REF } from "../../../rules/common-examples.ts";
import { args, NUMBER, object, STRING } from "../../../rules/examples.ts";
import { patternFeatures } from "../../../schema/pattern-syntax.ts";
import { reportDropped } from "../../keywords.ts";
import { type ClientRule, keywordSet, listOf } from "../../rule.ts";
import type { Stage } from "../../stage.ts";
import { seenIn, versionsOf } from "../packages.ts";

const SEEN = seenIn("@ai-sdk/openai");

const ENTERS = keywordSet(
  "properties patternProperties additionalProperties items additionalItems contains not allOf anyOf oneOf " +
    "definitions $defs dependencies if then else",
);

function hasLookaround(pattern: string): boolean {
  if (!pattern.includes("(?")) return false;
  const features = patternFeatures(pattern);
  return features.has("lookahead") || features.has("lookbehind");
}

const RULES: ClientRule[] = [
  {
    id: "ai-sdk/openai-key-type",
    cause: "unsupported-keyword",
    harm: "request-refused",
    title: "Keys that are not strings fail the request",
    summary:
      'A `propertyNames` that is a boolean, or whose `type` is not `"string"`, throws before the request is sent.',
    advice: 'Give `propertyNames` `type: "string"`, since JSON keys are strings, or remove it.',
    errors: [/propertyNames that does not use a string schema/],
    evidence: SEEN,
    examples: args(object({}, { propertyNames: NUMBER }), object({}, { propertyNames: STRING })),
    enter({ propertyNames: keys }, view): undefined {
      if (typeof keys === "boolean" || (isObject(keys) && (keys.type ?? "string") !== "string"))
        view.over(["propertyNames"]).block((at) => `the \`propertyNames\` of ${at} is not a string schema`);
    },
  },
  {
    id: "ai-sdk/openai-keywords",
    cause: "dropped-keyword",
    harm: "model-told-less",
    title: "`propertyNames` is dropped, and so is a `pattern` that looks ahead or behind",
    advice: "Say in the description what the keys or the text must look like.",
    evidence: SEEN,
    examples: LOOKAHEAD,
    enter(node, view) {
      const looksAround = typeof node.pattern === "string" && hasLookaround(node.pattern);
      if (!looksAround && node.propertyNames === undefined) return undefined;
      const dropped = ["propertyNames", ...(looksAround ? ["pattern"] : [])].filter((key) => key in node);
      reportDropped(node, dropped, view);
      return omit(node, ...dropped);
    },
  },
  {
    id: "ai-sdk/openai-lone-ref",
    cause: "client-habit",
    harm: "none",
    title: "An `allOf` of one `$ref` is unwrapped",
    summary: "An `allOf` that holds nothing but one `$ref` becomes that `$ref`. At the root it is inlined.",
    evidence: SEEN,
    examples: args({ allOf: [POINT_REF] }, POINT_REF, POINT_DEFS),
    leave(node, view) {
      if (node.allOf === undefined) return undefined;
      const [part, ...others] = listOf(node.allOf);
      if (others.length > 0 || !isObject(part) || Object.keys(part).length !== 1) return undefined;
      const { $ref } = part;
      if (typeof $ref !== "string") return undefined;
      const isRoot = view.keyword === "";
      const target = isRoot && /^#\/(definitions|\$defs)\/[^/]+$/.test($ref) && valueAt(node, $ref.slice(1));
      if (isRoot && !isObject(target)) return undefined;
      view.rewrote("none", (at) => `unwraps the \`allOf\` of ${at}`);
      return isObject(target) ? { ...target, ...omit(node, "allOf") } : { ...omit(node, "allOf"), $ref };
    },
  },
];

export const aiSdkOpenai: Stage = {
  label: "AI SDK's OpenAI provider",
  kind: "framework",
  version: versionsOf("@ai-sdk/openai"),
  about: "It sends tools to the Responses API with `strict: false`. Mastra uses it too.",
  rules: RULES,
  certainty: "observed",
  resultCertainty: "observed",
  enters: ENTERS,
};
