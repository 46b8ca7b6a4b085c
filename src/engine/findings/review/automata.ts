/** Compares regular expressions as finite automata. The library is large, so import this file lazily. */
import {
  type Assertion,
  type Concatenation,
  DFA,
  type Element,
  FAIterators,
  JS,
  NFA,
  type NoParent,
  type TransitionIterable,
  visitAst,
  Words,
} from "refa";
import { compilePattern } from "../../schema/pattern.ts";

export interface StringQuery {
  matching: string[];
  notMatching?: string;
  minLength: number;
}

/** The most states that one query may create. */
const MAX_STATES = 20_000;
const UNICODE = { maxCharacter: 0x10ffff };
const SURROGATES = { min: 0xd800, max: 0xdfff };

/** The shortest string that fits the query, or null if none does. Undefined where that cannot be decided. */
export function shortestString({ matching, notMatching, minLength }: StringQuery): string | null | undefined {
  const builder = new AutomatonBuilder();
  try {
    const required = [`^[^]{${minLength},}$`, ...matching].map((pattern) => builder.ofPattern(pattern));
    let strings = required.reduce((a, b) => builder.intersect(a, b));
    if (notMatching !== undefined) strings = builder.subtract(strings, builder.ofPattern(notMatching));
    const shortest = FAIterators.shortestWordSet(strings.transitionIterator());
    return shortest ? Words.fromUnicodeToString(Words.pickMostReadableWord(shortest)) : null;
  } catch {
    // Too many states, or a construct that is not supported, such as a backreference or a lookbehind.
    return undefined;
  }
}

type Sequence = NoParent<Element>[];

/** refa's automata have no assertions, so this class expresses `^`, `$` and lookaheads by set operations. */
class AutomatonBuilder {
  readonly #nfaStates = new NFA.LimitedNodeFactory(MAX_STATES);
  readonly #dfaStates = new DFA.LimitedNodeFactory(MAX_STATES);

  /** All strings in which the pattern finds a match. */
  ofPattern(pattern: string): NFA {
    const regex = compilePattern(pattern);
    if (!regex) throw new Error("Not a regular expression.");
    const options = { backreferences: "throw", maxBackreferenceWords: 0 } as const;
    const { alternatives } = JS.Parser.fromLiteral(regex).parse(options).expression;
    return this.#union(alternatives, NFA.all(UNICODE), true);
  }

  intersect<State>(a: NFA, b: TransitionIterable<State>): NFA {
    return NFA.fromIntersection(a, b, this.#nfaStates);
  }

  subtract(a: NFA, b: NFA): NFA {
    const others = DFA.fromFA(b, this.#dfaStates);
    others.complement(this.#dfaStates);
    return this.intersect(a, others);
  }

  #union(alternatives: NoParent<Concatenation>[], rest: NFA, isStart: boolean): NFA {
    const union = NFA.empty(UNICODE);
    for (const { elements } of alternatives)
      union.union(this.#sequence(elements, rest, isStart), this.#nfaStates);
    return union;
  }

  /** The strings that match `elements` and then `rest`. With `isStart`, any text may come first. */
  #sequence(elements: Sequence, rest: NFA, isStart: boolean): NFA {
    const [first] = elements;
    const tail = (from: number): NFA => this.#sequence(elements.slice(from), rest, false);
    if (isStart && first?.type === "Assertion" && isAnchor(first, "behind")) return tail(1);
    if (first?.type === "Alternation" && hasAssertion(first))
      return this.#union(first.alternatives, tail(1), isStart);
    if (isStart) return this.#concat(NFA.all(UNICODE), tail(0));
    if (!first) return rest;
    if (first.type === "Assertion" && first.kind === "ahead") {
      if (isAnchor(first, "ahead")) return this.intersect(tail(1), NFA.emptyWord(UNICODE));
      const ahead = this.#union(first.alternatives, NFA.all(UNICODE), false);
      return first.negate ? this.subtract(tail(1), ahead) : this.intersect(tail(1), ahead);
    }
    // `fromRegex` throws for any other assertion.
    const next = elements.findIndex((element, index) => index > 0 && hasAssertion(element));
    const end = next < 0 ? elements.length : next;
    const head = toUnicode({ type: "Concatenation", elements: elements.slice(0, end) });
    return this.#concat(NFA.fromRegex(head, UNICODE, {}, this.#nfaStates), tail(end));
  }

  #concat(head: NFA, tail: NFA): NFA {
    head.append(tail, this.#nfaStates);
    return head;
  }
}

/** refa parses `^` as `(?<![^])`, and `$` as `(?![^])`. */
function isAnchor({ kind, negate, alternatives }: NoParent<Assertion>, side: Assertion["kind"]): boolean {
  const [only, ...others] = alternatives.flatMap(({ elements }) => elements);
  const isAnyCharacter = only?.type === "CharacterClass" && only.characters.isAll && others.length === 0;
  return kind === side && negate && alternatives.length === 1 && isAnyCharacter;
}

function hasAssertion(element: NoParent<Element>): boolean {
  if (element.type === "Alternation" || element.type === "Quantifier")
    return element.alternatives.some(({ elements }) => elements.some(hasAssertion));
  return element.type === "Assertion";
}

/** A pattern without the `u` flag reads UTF-16 units. That is the same as code points if it matches no surrogate. */
function toUnicode(node: NoParent<Concatenation>): NoParent<Concatenation> {
  visitAst(node, {
    onCharacterClassEnter(set) {
      if (set.characters.maximum === UNICODE.maxCharacter) return;
      if (!set.characters.isDisjointWith(SURROGATES)) throw new Error("The pattern reads UTF-16 units.");
      set.characters = set.characters.resize(UNICODE.maxCharacter);
    },
  });
  return node;
}
