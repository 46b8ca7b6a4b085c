import { type JsonObject, omit } from "../../../json/value.ts";
import { BOUND } from "../../../rules/common-examples.ts";
import { describe, hasAny, hasType, keywordSet } from "../../keywords.ts";
import { type ClientRule, HARMLESS } from "../../stage.ts";
import { isObjectLike } from "./node-rule.ts";

type Kind = "array" | "number" | "string";

const ORDER: readonly Kind[] = ["array", "number", "string"];

const PHRASES: Record<Kind, Record<string, string>> = {
  array: { minItems: "minimum length", maxItems: "maximum length" },
  string: { minLength: "minimum length", maxLength: "maximum length" },
  number: {
    minimum: "greater than or equal to",
    maximum: "lower than or equal to",
    exclusiveMinimum: "greater than",
    exclusiveMaximum: "lower than",
    multipleOf: "multiple of",
  },
};
const LIMITS = ["pattern", "format", ...Object.values(PHRASES).flatMap(Object.keys)];
const DESCRIBED_FORMATS = keywordSet("email emoji uri uuid date-time date time");

/** The type whose limits Mastra moves into the description. Of several types, it is the first in `order`. */
export function kindOf(node: JsonObject, order = ORDER): Kind | undefined {
  if (isObjectLike(node)) return undefined;
  return order.find(
    (kind) =>
      hasType(node, kind) ||
      (kind === "array" && node.items !== undefined) ||
      (kind === "number" && hasType(node, "integer")),
  );
}

/** The phrases to add to the description, and the keywords that they replace. */
function wordingOf(node: JsonObject, kind: Kind): { phrases: string[]; removed: string[] } {
  const removed = Object.keys(PHRASES[kind]).filter((keyword) => node[keyword] !== undefined);
  if (kind === "array" && removed.length === 2 && node.minItems === node.maxItems)
    return { phrases: [`exact length ${node.minItems}`], removed };
  const isImplied = (keyword: string): boolean =>
    (keyword === "minimum" && node.minimum === Number.MIN_SAFE_INTEGER) ||
    (keyword === "maximum" && node.maximum === Number.MAX_SAFE_INTEGER);
  const phrases = removed
    .filter((keyword) => !isImplied(keyword))
    .map((keyword) => `${PHRASES[kind][keyword]} ${node[keyword]}`);
  if (kind !== "string") return { phrases, removed };
  if (DESCRIBED_FORMATS.has(String(node.format)))
    return { phrases: [...phrases, `a valid ${node.format}`], removed: [...removed, "format", "pattern"] };
  return phrases.length === 0 && node.pattern !== undefined
    ? { phrases: [`input must match this regex ${node.pattern}`], removed: ["pattern"] }
    : { phrases, removed };
}

function describeLimits(order: readonly Kind[]): ClientRule["enter"] {
  return (node, view) => {
    const kind = hasAny(node, LIMITS) ? kindOf(node, order) : undefined;
    if (!kind) return undefined;
    const { phrases, removed } = wordingOf(node, kind);
    if (removed.length === 0) return undefined;
    view.note((at) => `moves the limits of ${at} into its description`);
    if (phrases.length === 0) return omit(node, ...removed);
    return describe(node, `constraints: ${phrases.join(", ")}`, "\n", removed);
  };
}

export const limitsDescribed: ClientRule = {
  id: "mastra/limits-described",
  ...HARMLESS,
  title: "Limits move into the description",
  summary:
    "Bounds, lengths, `pattern` and the common formats leave the schema and are added to the description in words.",
  advice: "Nothing needs to change: the model still reads them, and Mastra still checks them.",
  examples: BOUND,
  enter: describeLimits(ORDER),
};

export const limitsDescribedForGoogle: ClientRule = {
  ...limitsDescribed,
  id: "mastra/google-limits-described",
  enter: describeLimits(["number", "array", "string"]),
};
