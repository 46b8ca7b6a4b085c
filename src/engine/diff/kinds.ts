import { canonicalJson, type Json } from "../json/value.ts";
import type { Alternative } from "../schema/merge/alternatives.ts";
import { describeType } from "../schema/types.ts";
import { acceptsAllOf, hasStructure, KINDS, type Kind, mayBe } from "./alternatives.ts";
import { compareBranches, type KindBranch } from "./branches.ts";
import type { Comparer, Comparison } from "./comparison.ts";
import { joinList, quote } from "./text.ts";
import { anyAccepts, exclusionsFor, listValues } from "./values.ts";

/** The values of one kind that a schema accepts: those that can be listed, and branches for the rest. */
interface Accepted {
  values: Map<string, Json>;
  branches: KindBranch[];
}

function acceptedOf(alternatives: Alternative[], kind: Kind, expandRanges: boolean): Accepted {
  const accepted: Accepted = { values: new Map(), branches: [] };
  for (const alternative of alternatives) {
    if (!mayBe(alternative.merged, kind)) continue;
    const values = listValues(alternative, kind, expandRanges);
    for (const value of values ?? []) accepted.values.set(canonicalJson(value), value);
    const exclusions = values ? "all" : exclusionsFor(alternative, kind);
    if (exclusions !== "all") accepted.branches.push({ ...alternative, exclusions });
  }
  return accepted;
}

function isEmpty({ values, branches }: Accepted): boolean {
  return values.size === 0 && branches.length === 0;
}

function isEverything({ values, branches }: Accepted, kind: Kind): boolean {
  if (kind === "null" || kind === "boolean") return values.size === (kind === "null" ? 1 : 2);
  return branches.some(({ merged, exclusions }) => exclusions.length === 0 && acceptsAllOf(merged, kind));
}

function isStructured({ branches }: Accepted, kind: Kind): boolean {
  return (kind === "object" || kind === "array") && branches.some(({ merged }) => hasStructure(merged));
}

/** Compares what two schemas accept, one kind of value at a time, so that it does not matter how unions are written. */
export function compareKinds(
  comparer: Comparer,
  result: Comparison,
  before: Alternative[],
  after: Alternative[],
): void {
  const hasList = [...before, ...after].some(({ merged }) => merged.values);
  const rows = KINDS.map((kind) => ({
    kind,
    was: acceptedOf(before, kind, hasList),
    is: acceptedOf(after, kind, hasList),
  }));

  if (rows.every(({ kind, is }) => isEverything(is, kind))) {
    if (rows.every(({ kind, was }) => isEverything(was, kind))) return;
    if (rows.some(({ kind, was }) => isStructured(was, kind))) {
      result.note("structure-erased", null, "no longer says what goes inside it, and accepts any value");
    } else result.note("widened", null, "now accepts any value");
    return;
  }

  const lost: string[] = [];
  const gained: string[] = [];
  const erased: Kind[] = [];
  for (const { kind, was, is } of rows) {
    if (isEmpty(was) || isEmpty(is)) {
      if (!isEmpty(was)) lost.push(...describeAccepted(was, kind));
      if (!isEmpty(is)) gained.push(...describeAccepted(is, kind));
    } else if (isEverything(is, kind) && !isEverything(was, kind) && isStructured(was, kind)) {
      erased.push(kind);
    } else if (
      isEverything(is, kind) &&
      was.branches.some(({ exclusions }) => exclusions.length > 0) &&
      was.branches.length > 1 &&
      !isEverything(was, kind)
    ) {
      result.note("widened", null, `now accepts any ${kind}`);
    } else if (was.branches.length === 0 && is.branches.length > 0) {
      lost.push(...rejected(result, was, is));
      noteEnumChange(
        result,
        is,
        `is no longer limited to ${joinList(describeAccepted(was, kind), "or")}`,
        "widened",
      );
    } else if (is.branches.length === 0 && was.branches.length > 0) {
      gained.push(...rejected(result, is, was));
      noteEnumChange(
        result,
        was,
        `is now limited to ${joinList(describeAccepted(is, kind), "or")}`,
        "narrowed",
      );
    } else {
      lost.push(...rejected(result, was, is));
      gained.push(...rejected(result, is, was));
      if (was.branches.length > 0) compareBranches(comparer, result, kind, was.branches, is.branches);
    }
  }

  const keyword = hasList ? "enum" : "type";
  if (lost.length > 0) {
    const left = rows.flatMap(({ kind, is }) => (isEmpty(is) ? [] : describeAccepted(is, kind)));
    const wasAnything = rows.every(({ kind, was }) => isEverything(was, kind));
    const branches = branchesWithout(
      before,
      rows.map(({ kind, is }) => [kind, is]),
    );
    if (left.length === 0) result.note("narrowed", null, "now accepts nothing");
    else if (wasAnything) result.note("narrowed", keyword, `now accepts only ${joinList(left, "or")}`);
    else result.note("narrowed", keyword, `no longer accepts ${joinList(lost, "or")}`, { branches });
  }
  if (gained.length > 0) {
    const branches = branchesWithout(
      after,
      rows.map(({ kind, was }) => [kind, was]),
    );
    result.note("widened", keyword, `now accepts ${joinList(gained, "or")}`, { branches });
  }
  if (erased.length > 0) {
    result.note(
      "structure-erased",
      null,
      `no longer says what goes inside it, and accepts any ${joinList(erased, "or")}`,
    );
  }
}

/** The pointers of the branches of which the other schema accepts no value. */
function branchesWithout(alternatives: Alternative[], other: [Kind, Accepted][]): string[] {
  const isShared = ({ merged }: Alternative): boolean =>
    other.some(([kind, { values, branches }]) => {
      if (!mayBe(merged, kind)) return false;
      const isListed = (value: Json): boolean => values.has(canonicalJson(value));
      return branches.length > 0 || (merged.values?.some(isListed) ?? values.size > 0);
    });
  const pointersOf = ({ choices }: Alternative): string[] =>
    choices.flatMap(({ union, index }) => union.branches[index]?.pointer ?? []);
  const kept = new Set(alternatives.filter(isShared).flatMap(pointersOf));
  return [...new Set(alternatives.flatMap(pointersOf))].filter((pointer) => !kept.has(pointer));
}

/** One side has an `enum`. The `open` side has none, or has one beside rules that are not evaluated here. */
function noteEnumChange(
  result: Comparison,
  open: Accepted,
  predicate: string,
  kind: "narrowed" | "widened",
): void {
  if (open.branches.some(({ merged }) => !merged.values && !mayBeFinite(merged)))
    result.note(kind, "enum", predicate);
  else result.note("undecided", null, UNDECIDED_VALUES);
}

function mayBeFinite(merged: KindBranch["merged"]): boolean {
  return merged.parts.some(({ schema }) => schema.if !== undefined) || merged.dangling.length > 0;
}

const UNDECIDED_VALUES =
  "lists its values beside other rules, so Wiretype cannot decide whether the same ones pass";

/** The listed values of `from` that `by` rejects, quoted. */
function rejected(result: Comparison, from: Accepted, by: Accepted): string[] {
  const missing = [...from.values].filter(([text]) => !by.values.has(text)).map(([, value]) => value);
  const verdicts = missing.map((value) => anyAccepts(by.branches, value));
  if (verdicts.includes(undefined)) result.note("undecided", null, UNDECIDED_VALUES);
  return missing.filter((_, i) => verdicts[i] === false).map(quote);
}

function describeAccepted(accepted: Accepted, kind: Kind): string[] {
  const isWholeKind = accepted.branches.length > 0 || isEverything(accepted, kind);
  return isWholeKind ? [describeType(kind)] : [...accepted.values.values()].map(quote);
}
