/** Whether a tool's descriptions state the rule behind a server's rejection. */

import type { Tool } from "../catalog/types.ts";
import { valueAt } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import type { ValuePosition } from "../samples/positions.ts";

/** Words that any error message may have, and that say nothing about the rule. */
const FILLER = new Set(
  "and are at be been both but can cannot expected for from has have input invalid is least may must not only please provide provided required should that the this valid value when with".split(
    " ",
  ),
);

/** The texts about a value: its own descriptions, those of its tool and its members, and its names. */
interface Texts {
  descriptions: string[];
  around: (string | undefined)[];
  names: string[];
  /** Whether `relatesKeys` holds for its object. It decides for a reason with no words to compare. */
  hasKeyRule?: boolean;
}

export function statesRule(
  reason: string,
  { descriptions, around, names, hasKeyRule = false }: Texts,
): boolean {
  const nameWords = wordsOf(names.join(" "));
  // In "Branch name must start with x", the words before "must" only name the value.
  const rule = reason.replace(/^.*?\b(?:must|should|cannot)\b/i, "");
  const ruleWords = wordsOf(rule).filter((word) => !FILLER.has(word) && !nameWords.includes(word));
  if (ruleWords.length === 0) return descriptions.length > 0 || hasKeyRule;
  const sharedWith = (texts: Texts["around"]): number => {
    const stems = new Set(wordsOf(texts.join(" ")).map(stemOf));
    return ruleWords.filter((word) => stems.has(stemOf(word))).length;
  };
  return sharedWith(descriptions) > 0 || sharedWith(around) > ruleWords.length / 2;
}

export function descriptionsAt({ inputSchema }: Tool, { pointers }: ValuePosition): string[] {
  return pointers
    .map((pointer) => valueAt(inputSchema, `${pointer}/description`))
    .filter((text) => typeof text === "string");
}

/** A rule between an object's keys counts as described if one key's description names another, or the tool's names two. */
export function relatesKeys(members: { key?: string; description?: string }[], ofTool = ""): boolean {
  const named = (text = ""): typeof members =>
    members.filter(({ key }) => key !== undefined && text.split(/[^\w$-]+/).includes(key));
  return (
    members.some((member) => named(member.description).some((other) => other !== member)) ||
    named(ofTool).length > 1
  );
}

/** A server's reason with `…` wherever it quotes the rejected value, or a part of it. */
export function withoutValue(reason: string, value: Json | undefined): string {
  if (typeof value === "object" && value !== null)
    return Object.values(value).reduce<string>(withoutValue, reason);
  const text = String(value ?? "");
  if (text === "" || !reason.includes(text)) return reason;
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return reason.replace(new RegExp(`(?<!\\w)${literal}(?!\\w)`, "g"), "…");
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{3,}|\p{N}+/gu) ?? [];
}

const stemOf = (word: string): string => word.slice(0, 5);
