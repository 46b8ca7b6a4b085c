import { unusedDefinitions, withoutDefinitions } from "../schema/definitions.ts";
import type { Tool } from "./types.ts";

/** The size of published tools: each one's name, description and input schema, as compact JSON. */
export interface Cost {
  /** In UTF-8. */
  bytes: number;
  /** The part of `bytes` that unused definitions take. */
  wasteBytes: number;
  /** An estimate. What is neither a description nor waste is structure. */
  tokens: number;
  descriptionTokens: number;
  wasteTokens: number;
}

/** About one token: a word or its start, capitals, digits, punctuation, spaces, or any other character. */
const TOKEN = / ?[A-Z]?[a-z]{1,12}| ?[A-Z]{1,4}|\d{1,3}| ?[!-/:-@[-`{-~]{1,4}| +|./gs;
const DESCRIPTION = /"description":"([^"\\]*(?:\\.[^"\\]*)*)"/g;

export function estimateTokens(text: string): number {
  let tokens = 0;
  while (TOKEN.test(text)) tokens++;
  return tokens;
}

/** A tool's JSON, with and without its unused definitions, and the pointers of those. */
export function toolTexts(tool: Tool): { all: string; needed: string; unused: string[] } {
  const { name, description = "", inputSchema } = tool;
  const all = JSON.stringify({ name, description, inputSchema });
  const unused = unusedDefinitions(inputSchema);
  if (unused.length === 0) return { all, needed: all, unused };
  const needed = JSON.stringify({ name, description, inputSchema: withoutDefinitions(inputSchema, unused) });
  return { all, needed, unused };
}

export function catalogCost(tools: readonly Tool[]): Cost {
  const texts = tools.map(toolTexts);
  const sum = (measure: (text: string) => number, part: "all" | "needed"): number =>
    texts.reduce((total, text) => total + measure(text[part]), 0);
  const inDescriptions = (text: string): number =>
    [...text.matchAll(DESCRIPTION)].reduce((total, [, words = ""]) => total + estimateTokens(words), 0);
  const [bytes, tokens] = [sum(utf8Length, "all"), sum(estimateTokens, "all")];
  return {
    bytes,
    wasteBytes: bytes - sum(utf8Length, "needed"),
    tokens,
    descriptionTokens: sum(inDescriptions, "needed"),
    wasteTokens: tokens - sum(estimateTokens, "needed"),
  };
}

/** "840 bytes", "4.2 kB", "71 kB". */
export function describeSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  const [amount, unit] = bytes < 999_500 ? [bytes / 1000, "kB"] : [bytes / 1_000_000, "MB"];
  return `${amount.toFixed(amount < 9.95 ? 1 : 0)} ${unit}`;
}

export function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}
