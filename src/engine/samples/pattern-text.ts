import { compilePattern } from "../schema/pattern.ts";

const MAX_LENGTH = 2000;
const ALPHABET = [
  ..."a1bcdefxyzA0B2C3456789DEFXYZghijklmnopqrstuvwGHIJKLMNOPQRSTUVW-_./: @#+*=,;!?$%&|~^()[]{}<>'\"\\`\n\téñ中",
];

/** One token: an escape, a class, a group's opening, or any other character. */
const TOKEN =
  /\\(?:[pPu]\{[^}]*\}|k<[^>]*>|u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:[:=!]|<[=!]|<[^>]*>))?|\{\d+(?:,\d*)?\}|./gsu;

/** Texts that may match a pattern, the plainest first. Lookarounds are skipped, so the caller tests each. */
export function* textsFor(pattern: string, minLength: number): Generator<string> {
  const tokens = pattern.match(TOKEN) ?? [];
  for (const repeats of [1, 3, 0, Math.max(8, Math.min(minLength, MAX_LENGTH))]) {
    for (const choice of [0, 1, 2]) yield write(tokens, repeats, choice);
  }
}

/** `repeats` is the wish for an open quantifier; `choice` picks among alternatives and characters. */
function write(tokens: string[], repeats: number, choice: number): string {
  const groups: string[] = [];
  let at = 0;

  const alternatives = (): string => {
    const texts = [""];
    while (at < tokens.length && tokens[at] !== ")") {
      if (tokens[at] === "|") {
        at++;
        texts.push("");
      } else texts.push(`${texts.pop()}${quantified(atom())}`.slice(0, MAX_LENGTH));
    }
    return texts[choice % texts.length] as string;
  };

  /** The texts that the next atom stands for; repeats go through them in turn. */
  const atom = (): string[] => {
    const token = tokens[at++] as string;
    if (token.startsWith("(")) {
      const index = /^\((\?<[^=!].*)?$/.test(token) ? groups.push("") - 1 : -1;
      const text = alternatives();
      at++;
      if (index >= 0) groups[index] = text;
      return [/[=!]$/.test(token) ? "" : text];
    }
    if (/^(\^|\$|\\[bB])$/.test(token)) return [""];
    if (/^\\[1-9]$/.test(token)) return [groups[Number(token[1]) - 1] ?? ""];
    return /^[\\[.]/.test(token) ? charactersOf(token, choice) : [token];
  };

  const quantified = (texts: string[]): string => {
    const [min, max] = rangeOf(tokens[at] ?? "") ?? [];
    if (min === undefined || max === undefined) return texts[0] as string;
    at += tokens[at + 1] === "?" ? 2 : 1;
    const count = Math.min(Math.max(min, Math.min(max, repeats)), MAX_LENGTH);
    return Array.from({ length: count }, (_, i) => texts[i % texts.length]).join("");
  };

  return alternatives();
}

function rangeOf(token: string): [number, number] | undefined {
  if (token === "?") return [0, 1];
  if (token === "*" || token === "+") return [Number(token === "+"), Infinity];
  const [, min, comma, max] = /^\{(\d+)(,?)(\d*)\}$/.exec(token) ?? [];
  if (min === undefined) return undefined;
  return [Number(min), comma ? Number(max || Infinity) : Number(min)];
}

function charactersOf(token: string, choice: number): string[] {
  const matcher = compilePattern(`^${token}$`);
  const escaped = /\\u([\da-fA-F]{4})/.exec(token)?.[1];
  const own = escaped ? [String.fromCharCode(Number.parseInt(escaped, 16))] : [...token];
  const matching = [...ALPHABET, ...own].filter((character) => matcher?.test(character));
  if (matching.length === 0) return [""];
  // The last choice mixes kinds of characters, which lookaheads such as a password rule ask for.
  if (choice === 2) return ["a", "A", "1", "!"].filter((c) => matching.includes(c)).concat(matching);
  return matching.slice(Math.min(choice, matching.length - 1)).slice(0, 3);
}
