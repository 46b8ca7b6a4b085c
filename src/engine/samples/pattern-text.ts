import type { AST } from "@eslint-community/regexpp";
import { compilePattern } from "../schema/pattern.ts";
import { parsePattern } from "../schema/pattern-syntax.ts";

const MAX_LENGTH = 2000;
const ALPHABET = [
  ..."a1bcdefxyzA0B2C3456789DEFXYZghijklmnopqrstuvwGHIJKLMNOPQRSTUVW-_./: @#+*=,;!?$%&|~^()[]{}<>'\"\\`\n\téñ中",
];

/** Texts that may match a pattern, the plainest first. Lookarounds are skipped, so the caller tests each. */
export function* textsFor(pattern: string, minLength: number): Generator<string> {
  const tree = parsePattern(pattern);
  for (const repeats of tree ? [1, 3, 0, Math.max(8, Math.min(minLength, MAX_LENGTH))] : []) {
    for (const choice of [0, 1, 2]) yield write(tree as AST.Pattern, repeats, choice);
  }
}

/** `repeats` is the preferred count for a quantifier; `choice` picks among alternatives and characters. */
function write(pattern: AST.Pattern, repeats: number, choice: number): string {
  const captured = new Map<AST.Node, string>();

  const alternativeOf = ({ alternatives }: AST.Pattern | AST.Group | AST.CapturingGroup): string => {
    const { elements } = alternatives[choice % alternatives.length] as AST.Alternative;
    return elements.reduce((text, element) => (text + textsOf(element)[0]).slice(0, MAX_LENGTH), "");
  };

  /** Texts that match an element. A quantifier uses them in turn. */
  const textsOf = (element: AST.Element): string[] => {
    switch (element.type) {
      case "Assertion":
        return [""];
      case "Character":
        return [String.fromCodePoint(element.value)];
      case "Group":
      case "CapturingGroup": {
        const text = alternativeOf(element);
        captured.set(element, text);
        return [text];
      }
      case "Backreference": {
        const groups = [element.resolved].flat();
        return [groups.map((group) => captured.get(group) ?? "").join("")];
      }
      case "Quantifier": {
        const texts = textsOf(element.element);
        const count = Math.max(element.min, Math.min(element.max, repeats));
        const length = Math.min(count, Math.ceil(MAX_LENGTH / (texts[0]?.length || 1)));
        return [Array.from({ length }, (_, i) => texts[i % texts.length]).join("")];
      }
      default:
        return charactersOf(element, choice);
    }
  };

  return alternativeOf(pattern);
}

function charactersOf(
  set: AST.CharacterClass | AST.CharacterSet | AST.ExpressionCharacterClass,
  choice: number,
): string[] {
  const matcher = compilePattern(`^${set.raw}$`);
  const members: AST.Node[] = set.type === "CharacterClass" ? set.elements : [];
  const named = members
    .map((member) => (member.type === "CharacterClassRange" ? member.min : member))
    .flatMap((member) => (member.type === "Character" ? [String.fromCodePoint(member.value)] : []));
  const matching = [...new Set([...ALPHABET, ...named])].filter((character) => matcher?.test(character));
  if (matching.length === 0) return [""];
  // The last choice mixes kinds of characters, which lookaheads such as a password rule ask for.
  if (choice === 2) return ["a", "A", "1", "!"].filter((c) => matching.includes(c)).concat(matching);
  return matching.slice(Math.min(choice, matching.length - 1)).slice(0, 3);
}
