import { canonicalJson, isObject, type Json } from "../json/value.ts";
import type { Alternative } from "../schema/merge/alternatives.ts";
import { keywordValues } from "../schema/merge/members.ts";
import { describeType } from "../schema/types.ts";
import {
  acceptsAllOf,
  exclusionsFor,
  KINDS,
  type Kind,
  listValues,
  mayBe,
  verdictOn,
} from "./alternatives.ts";
import { compareBranches, type KindBranch } from "./branches.ts";
import { type Comparison, joinList, quote } from "./comparison.ts";

/** The values of one kind that a schema accepts: those that can be listed, and branches for the rest. */
interface Accepted {
  kind: Kind;
  values: Map<string, Json>;
  branches: KindBranch[];
}

function acceptedOf(alternatives: Alternative[], kind: Kind, expandRanges: boolean): Accepted {
  const accepted: Accepted = { kind, values: new Map(), branches: [] };
  for (const alternative of alternatives) {
    if (!mayBe(alternative.merged, kind)) continue;
    const values = listValues(alternative.merged, kind, expandRanges);
    for (const value of values ?? []) accepted.values.set(canonicalJson(value), value);
    const exclusions = values ? "all" : exclusionsFor(alternative, kind);
    if (exclusions !== "all") accepted.branches.push({ ...alternative, exclusions });
  }
  return accepted;
}

const hasExclusions = ({ exclusions }: KindBranch): boolean => exclusions.length > 0;

function isEmpty({ values, branches }: Accepted): boolean {
  return values.size === 0 && branches.length === 0;
}

function isEverything({ kind, values, branches }: Accepted): boolean {
  if (kind === "null" || kind === "boolean") return values.size === (kind === "null" ? 1 : 2);
  return branches.some((branch) => !hasExclusions(branch) && acceptsAllOf(branch.merged, kind));
}

/** Whether the schema describes the members of an object or an array. */
function isStructured({ kind, branches }: Accepted): boolean {
  if (kind !== "object" && kind !== "array") return false;
  return ["properties", "patternProperties", "additionalProperties", "items", "prefixItems"]
    .flatMap((keyword) => branches.flatMap(({ merged }) => keywordValues(merged, keyword)))
    .some((value) => (isObject(value) || Array.isArray(value)) && Object.keys(value).length > 0);
}

/** Compares what two schemas accept, one kind of value at a time, so that it does not matter how unions are written. */
export function compareKinds(result: Comparison, before: Alternative[], after: Alternative[]): void {
  const hasList = [...before, ...after].some(({ merged }) => merged.values);
  const old = KINDS.map((kind) => acceptedOf(before, kind, hasList));
  const current = KINDS.map((kind) => acceptedOf(after, kind, hasList));

  if (current.every(isEverything)) {
    if (old.every(isEverything)) return;
    if (old.some(isStructured)) noteErased(result, "value");
    else result.note("widened", null, "now accepts any value");
    return;
  }

  const lost: string[] = [];
  const gained: string[] = [];
  const erased: Kind[] = [];
  for (const [index, was] of old.entries()) {
    const is = current[index] as Accepted;
    const becameAny = isEverything(is) && !isEverything(was);
    if (isEmpty(was) || isEmpty(is)) {
      lost.push(...describeAccepted(was));
      gained.push(...describeAccepted(is));
    } else if (becameAny && isStructured(was)) {
      erased.push(was.kind);
    } else if (becameAny && was.branches.length > 1 && was.branches.some(hasExclusions)) {
      result.note("widened", null, `now accepts any ${was.kind}`);
    } else if (was.branches.length === 0 && is.branches.length > 0) {
      lost.push(...rejected(result, was, is));
      noteEnumChange(result, "widened", was, is);
    } else if (is.branches.length === 0 && was.branches.length > 0) {
      gained.push(...rejected(result, is, was));
      noteEnumChange(result, "narrowed", is, was);
    } else {
      lost.push(...rejected(result, was, is));
      gained.push(...rejected(result, is, was));
      if (was.branches.length > 0) compareBranches(result, was.kind, was.branches, is.branches);
    }
  }

  const keyword = hasList ? "enum" : "type";
  if (lost.length > 0) {
    const left = current.flatMap(describeAccepted);
    const branches = branchesWithout(before, current);
    if (left.length === 0) result.note("narrowed", null, "now accepts nothing");
    else if (old.every(isEverything))
      result.note("narrowed", keyword, `now accepts only ${joinList(left, "or")}`);
    else result.note("narrowed", keyword, `no longer accepts ${joinList(lost, "or")}`, { branches });
  }
  if (gained.length > 0) {
    const branches = branchesWithout(after, old);
    result.note("widened", keyword, `now accepts ${joinList(gained, "or")}`, { branches });
  }
  if (erased.length > 0) noteErased(result, joinList(erased, "or"));
}

function noteErased(result: Comparison, noun: string): void {
  result.note("structure-erased", null, `no longer says what goes inside it, and accepts any ${noun}`);
}

/** The pointers of the union branches that share no value with the other schema. */
function branchesWithout(alternatives: Alternative[], other: Accepted[]): string[] {
  const isShared = ({ merged }: Alternative): boolean =>
    other.some(({ kind, values, branches }) => {
      if (!mayBe(merged, kind)) return false;
      const isListed = (value: Json): boolean => values.has(canonicalJson(value));
      return branches.length > 0 || (merged.values?.some(isListed) ?? values.size > 0);
    });
  const pointersOf = ({ choices }: Alternative): string[] =>
    choices.flatMap(({ union, index }) => union.branches[index]?.pointer ?? []);
  const kept = new Set(alternatives.filter(isShared).flatMap(pointersOf));
  return [...new Set(alternatives.flatMap(pointersOf))].filter((pointer) => !kept.has(pointer));
}

/** Records an added or removed `enum`. `listed` is the side that has it, and `open` is the other side. */
function noteEnumChange(
  result: Comparison,
  kind: "narrowed" | "widened",
  listed: Accepted,
  open: Accepted,
): void {
  const isUnlimited = ({ merged }: KindBranch): boolean =>
    !merged.values && merged.dangling.length === 0 && keywordValues(merged, "if").length === 0;
  const change = kind === "narrowed" ? "is now limited" : "is no longer limited";
  if (!open.branches.some(isUnlimited)) result.undecided(null, UNDECIDED_VALUES);
  else result.note(kind, "enum", `${change} to ${joinList(describeAccepted(listed), "or")}`);
}

const UNDECIDED_VALUES =
  "lists its values beside other rules, so Wiretype cannot decide whether the same ones pass";

/** The listed values of `from` that `by` rejects, quoted. */
function rejected(result: Comparison, from: Accepted, by: Accepted): string[] {
  const missing = [...from.values].filter(([text]) => !by.values.has(text)).map(([, value]) => value);
  const verdicts = missing.map((value) => by.branches.map(({ merged }) => verdictOn(merged, value)));
  if (verdicts.some((each) => each.includes(null) && !each.includes(true)))
    result.undecided(null, UNDECIDED_VALUES);
  return missing.filter((_, i) => verdicts[i]?.every((verdict) => verdict === false)).map(quote);
}

function describeAccepted(accepted: Accepted): string[] {
  const isWholeKind = accepted.branches.length > 0 || isEverything(accepted);
  return isWholeKind ? [describeType(accepted.kind)] : [...accepted.values.values()].map(quote);
}
