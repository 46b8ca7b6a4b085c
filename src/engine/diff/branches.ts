import { memoize } from "../cache/memoize.ts";
import { canonicalJson, type Json } from "../json/value.ts";
import type { Alternative } from "../schema/merge/alternatives.ts";
import { propertyNames, requiredNames } from "../schema/merge/members.ts";
import { code } from "../text.ts";
import { type Exclusion, type Kind, kindOf } from "./alternatives.ts";
import {
  type Comparer,
  Comparison,
  type Directions,
  joinList,
  NARROWS,
  quote,
  WIDENS,
} from "./comparison.ts";
import { compareConditions } from "./conditions.ts";
import { compareArrays, compareObjects } from "./containers.ts";
import { compareAnnotations } from "./hints.ts";
import { compareNumbers, compareStrings } from "./limits.ts";
import { discriminatorsOf, pairByScore, similarity } from "./pairing.ts";

const UNDECIDED_ENUM = "lists other values beside further rules, whose effect Wiretype cannot decide";
const UNDECIDED_RANGES =
  "splits or joins its ranges, and Wiretype cannot decide whether they add up to the same";
const UNDECIDED_BRANCH = "; Wiretype cannot decide whether another branch covers them";

/** One branch of a schema, with the `not`s and `oneOf` siblings that may reject values of one JSON type. */
export interface KindBranch extends Alternative {
  exclusions: Exclusion[];
}

function compareBranch(comparer: Comparer, a: KindBranch, b: KindBranch, kind: Kind): Comparison {
  const result = new Comparison(comparer, a.merged, b.merged);
  if (!comparer.spend(1 + a.merged.parts.length + a.exclusions.length + b.exclusions.length))
    return result.tooLarge();
  if (kind === "object") compareObjects(result);
  if (kind === "array") compareArrays(result);
  if (kind === "number") compareNumbers(result);
  if (kind === "string") compareStrings(result);
  const [was, is] = [a, b].map(({ merged }) => listedText(merged.values, kind));
  if (was !== is) result.undecided("enum", UNDECIDED_ENUM);
  compareConditions(result, kind, [a.exclusions, b.exclusions]);
  const chosen = a.choices.at(-1);
  const source = chosen?.union.branches[chosen.index];
  if (source) compareAnnotations(result, a.merged.merger.merge([source]).parts);
  return result;
}

function listedText(values: Json[] | undefined, kind: Kind): string | undefined {
  return values
    ?.filter((value) => kindOf(value) === kind)
    .map(canonicalJson)
    .sort()
    .join();
}

/** Compares the branches that accept one kind of value, matched by what they accept and not by position. */
export function compareBranches(result: Comparison, kind: Kind, was: KindBranch[], is: KindBranch[]): void {
  const comparisonsOf = memoize((a: KindBranch) =>
    memoize((b: KindBranch) => compareBranch(result.comparer, a, b, kind)),
  );
  const compare = (a: KindBranch, b: KindBranch): Comparison => comparisonsOf(a)(b);
  const pairs = matchBranches(was, is, compare);
  const keeps = (a: KindBranch, b: KindBranch, effect: Directions): boolean =>
    (compare(a, b).effect & effect) === 0;
  const isKept = (a: KindBranch): boolean => is.some((b) => keeps(a, b, NARROWS));
  const wasKnown = (b: KindBranch): boolean => was.some((a) => keeps(a, b, WIDENS));
  // Two ranges or patterns together may equal one, which a comparison of pairs cannot show.
  const mayAddUp = (pieces: KindBranch[]): boolean =>
    kind !== "object" && kind !== "array" && pieces.length > 1;

  for (const a of was) {
    const b = pairs.get(a);
    if (b) {
      const pair = compare(a, b);
      const ignored =
        (pair.effect & NARROWS && isKept(a) ? NARROWS : 0) |
        (pair.effect & WIDENS && wasKnown(b) ? WIDENS : 0);
      const isSplit = pair.effect === NARROWS && mayAddUp(is.filter((piece) => keeps(a, piece, WIDENS)));
      const isJoined = pair.effect === WIDENS && mayAddUp(was.filter((piece) => keeps(piece, b, NARROWS)));
      if (ignored === 0 && (isSplit || isJoined))
        result.undecided(null, UNDECIDED_RANGES, { effect: pair.effect });
      else result.link(pair, undefined, ignored);
    } else if (!isKept(a)) {
      const isUndecided = is.some((other) => isOnlyUndecided(compare(a, other), NARROWS));
      const predicate = `no longer has its branch for ${describeBranch(a, kind)}${isUndecided ? UNDECIDED_BRANCH : ""}`;
      result.note(isUndecided ? "undecided" : "narrowed", null, predicate, {
        pointer: a.merged.pointer,
        effect: NARROWS,
      });
    }
  }
  const paired = new Set(pairs.values());
  for (const b of is.filter((branch) => !paired.has(branch) && !wasKnown(branch))) {
    const isUndecided = was.some((other) => isOnlyUndecided(compare(other, b), WIDENS));
    const predicate = `has a new branch for ${describeBranch(b, kind)}${isUndecided ? UNDECIDED_BRANCH : ""}`;
    result.note(isUndecided ? "undecided" : "widened", null, predicate, {
      afterPointer: b.merged.pointer,
      effect: WIDENS,
    });
  }
}

/** Whether every change with this effect is undecided. */
function isOnlyUndecided({ changes, links }: Comparison, effect: Directions): boolean {
  return (
    changes.every((change) => change.kind === "undecided" || (change.effect & effect) === 0) &&
    links.every(({ comparison }) => (comparison.effect & effect) === 0)
  );
}

function matchBranches(
  was: KindBranch[],
  is: KindBranch[],
  compare: (a: KindBranch, b: KindBranch) => Comparison,
): Map<KindBranch, KindBranch> {
  if (was.length === 1 && is.length === 1) return new Map([[was[0] as KindBranch, is[0] as KindBranch]]);
  const equal = new Map<KindBranch, KindBranch>();
  const free = new Set(is);
  for (const a of was) {
    const same = [...free].find((b) => similarity(a.merged, b.merged) > 0 && compare(a, b).effect === 0);
    if (!same) continue;
    equal.set(a, same);
    free.delete(same);
  }
  const edited = was.filter((a) => !equal.has(a));
  // A branch that listed no key shares none with its edited form, so it is paired with one that is left over.
  const score = (a: KindBranch, b: KindBranch): number =>
    similarity(a.merged, b.merged) || (propertyNames(a.merged).size === 0 ? Number.MIN_VALUE : 0);
  return new Map([...equal, ...pairByScore(edited, [...free], score)]);
}

function describeBranch({ merged }: KindBranch, kind: Kind): string {
  const [tag] = kind === "object" ? discriminatorsOf(merged) : [];
  if (tag) return `objects whose ${code(tag[0])} is ${quote(tag[1])}`;
  const required = kind === "object" ? [...requiredNames(merged)] : [];
  return required.length > 0 ? `objects with ${joinList(required.map(code), "and")}` : `some ${kind}s`;
}
