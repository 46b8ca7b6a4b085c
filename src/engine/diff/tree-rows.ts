import { canonicalJson } from "../json/value.ts";
import {
  itemOf,
  keyPatterns,
  otherKeysOf,
  propertyNames,
  propertyOf,
  requiredNames,
  tupleLength,
} from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema, mergeBelow } from "../schema/merge/merger.ts";
import { below } from "../schema/normal-form.ts";
import { allowsType } from "../schema/types.ts";
import { isBlank } from "../schema/walk.ts";
import { shorten } from "../text.ts";
import { ANY_KEY } from "./containers.ts";
import { likeness, pairOff, tagsOf } from "./match.ts";
import { shownTypes } from "./tree-side.ts";
import type { TreeNode } from "./types.ts";

/** A row as one of the two schemas has it. */
export interface SideRow {
  /** Unique among its siblings. */
  key: string;
  role: TreeNode["role"];
  label: string;
  /** From the parent's place in a call to this one. Undefined when it is the same place. */
  step?: string | number;
  required?: boolean;
  merged: MergedSchema;
}

export type RowPair = [SideRow | undefined, SideRow | undefined];

/** A union of one thing and null is shown as that thing, so that both spellings of nullable line up. */
export function contentOf(merged: MergedSchema): MergedSchema {
  const branch = nullableBranch(merged);
  return branch ? merged.merger.merge([...branch.sources, ...merged.sources]) : merged;
}

function nullableBranch({ unions, merger }: MergedSchema): MergedSchema | undefined {
  if (unions.length !== 1 || unions[0]?.branches.length !== 2) return undefined;
  const others = unions[0].branches
    .map((branch) => merger.merge([branch]))
    .filter(({ types }) => types?.join() !== "null");
  return others.length === 1 ? others[0] : undefined;
}

const SHOWN_KEYWORDS = ["propertyNames", "contains", "not", "if", "then", "else"];

function memberRows(merged: MergedSchema): SideRow[] {
  const required = requiredNames(merged);
  const rows = [...new Set([...propertyNames(merged), ...required])].map(
    (name): SideRow => ({
      key: `.${name}`,
      role: "property",
      label: name,
      step: name,
      required: required.has(name),
      merged: propertyOf(merged, name),
    }),
  );
  const add = (label: string, inner: MergedSchema, step?: string | number): void => {
    rows.push({ key: label, role: "keyword", label, step, merged: inner });
  };
  const saysSomething = (inner: MergedSchema): boolean =>
    inner.sources.some(({ schema }) => !isBlank(schema));

  for (const pattern of keyPatterns(merged))
    add(`keys matching /${pattern}/`, otherKeysOf(merged, pattern), ANY_KEY);
  const others = otherKeysOf(merged);
  if (saysSomething(others) && !acceptsNothing(others)) add("other keys", others, ANY_KEY);
  const length = tupleLength(merged);
  for (let index = 0; index < length; index++) add(`item ${index}`, itemOf(merged, index), index);
  const rest = itemOf(merged, length);
  if (rest.sources.length > 0) add(length > 0 ? "other items" : "items", rest, length);
  for (const keyword of SHOWN_KEYWORDS) {
    const inner = mergeBelow(merged, (part) => below(part, keyword));
    const isImplied =
      keyword === "propertyNames" && inner.parts.every(({ schema }) => Object.keys(schema).join() === "type");
    if (saysSomething(inner) && !isImplied) add(keyword, inner);
  }
  return rows;
}

function branchRows(merged: MergedSchema): SideRow[] {
  const { unions, merger } = nullableBranch(merged) ?? merged;
  const seen = new Map<string, number>();
  return unions
    .flatMap(({ branches }) => branches)
    .map((source): SideRow => {
      const branch = merger.merge([source]);
      const label = branchLabel(branch);
      const count = (seen.get(label) ?? 0) + 1;
      seen.set(label, count);
      return { key: `|${count} ${label}`, role: "branch", label, merged: branch };
    });
}

function branchLabel(merged: MergedSchema): string {
  const [tag] = tagsOf(merged);
  if (tag) return shorten(`${tag[0]}: ${JSON.stringify(tag[1])}`);
  if (merged.values?.length === 1) return shorten(JSON.stringify(merged.values[0]));
  const required = [...requiredNames(merged)];
  if (required.length > 0) return shorten(`with ${required.join(", ")}`);
  const types = shownTypes(merged);
  return types ? types.join(" or ") || "nothing" : merged.dangling.length > 0 ? "unknown" : "any";
}

const MAX_MATCHED = 10_000;

function pairBranches(before: SideRow[], after: SideRow[]): Map<SideRow, SideRow> {
  if (before.length * after.length > MAX_MATCHED) return pairByKey(before, after);
  const types = new Map([...before, ...after].map((row) => [row, shownTypes(row.merged)]));
  const texts = new Map([...before, ...after].map((row) => [row, canonicalJson(row.merged.values ?? null)]));
  const items = (row: SideRow): MergedSchema => itemOf(row.merged, 0);
  return pairOff(before, after, (a, b) => {
    const [was, is] = [types.get(a), types.get(b)];
    if (was && is && !was.some((type) => allowsType(is, type)) && !is.some((type) => allowsType(was, type)))
      return 0;
    const sameValues = texts.get(a) === texts.get(b);
    if (!sameValues && a.merged.values?.length === 1 && b.merged.values?.length === 1) return 0;
    const alike = likeness(a.merged, b.merged);
    const sameItems = items(a).types?.join() === items(b).types?.join();
    return (
      alike &&
      alike +
        likeness(items(a), items(b)) +
        Number(sameItems) +
        Number(sameValues) +
        Number(a.label === b.label)
    );
  });
}

function pairByKey(before: SideRow[], after: SideRow[]): Map<SideRow, SideRow> {
  const byKey = new Map(after.map((row) => [row.key, row]));
  return new Map(before.flatMap((row) => (byKey.has(row.key) ? [[row, byKey.get(row.key) as SideRow]] : [])));
}

function align(before: SideRow[], after: SideRow[], pair: typeof pairByKey): RowPair[] {
  const pairs = pair(before, after);
  const taken = new Set(pairs.values());
  return [
    ...before.map((row): RowPair => [row, pairs.get(row)]),
    ...after.filter((row) => !taken.has(row)).map((row): RowPair => [undefined, row]),
  ];
}

/** The rows below two schemas: members paired by name, and branches by what they hold. */
export function rowsBelow(before: MergedSchema | undefined, after: MergedSchema | undefined): RowPair[] {
  const members = (merged: MergedSchema | undefined): SideRow[] =>
    merged ? memberRows(contentOf(merged)) : [];
  const branches = (merged: MergedSchema | undefined): SideRow[] => (merged ? branchRows(merged) : []);
  return [
    ...align(members(before), members(after), pairByKey),
    ...align(branches(before), branches(after), pairBranches),
  ];
}
