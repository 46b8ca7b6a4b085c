import type { Digits } from "../json/digits.ts";
import { canonicalJson, isObject } from "../json/value.ts";
import { unusedDefinitions } from "../schema/definitions.ts";
import {
  itemOf,
  keyPatterns,
  otherKeysOf,
  propertyNames,
  propertyOf,
  requiredNames,
  tupleLength,
} from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema, Merger, mergeBelow } from "../schema/merge/merger.ts";
import { below } from "../schema/normal-form.ts";
import { readDefinitions } from "../schema/reader.ts";
import { allowsType } from "../schema/types.ts";
import { isBlank, type Schema } from "../schema/walk.ts";
import { ANY_KEY } from "./containers.ts";
import { pairByScore, similarity } from "./pairing.ts";
import { branchLabels, shownTypes } from "./tree-side.ts";
import type { TreeNode } from "./types.ts";

/** One row of the tree in one of the two schemas, before it is paired with a row of the other. */
export interface SideRow {
  /** Unique among its siblings. */
  key: string;
  role: TreeNode["role"];
  label: string;
  /** The key or index from the parent's location in a call. Undefined when the location is the same. */
  step?: string | number;
  required?: boolean;
  merged: MergedSchema;
  /** Child rows that do not follow from `merged`. */
  extra?: SideRow[];
}

export type RowPair = [SideRow | undefined, SideRow | undefined];

/** A union of one schema and null is shown as that schema, so that both ways to write nullable are aligned. */
export function withoutNullBranch(merged: MergedSchema): MergedSchema {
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
  const hasEffect = (inner: MergedSchema): boolean => inner.sources.some(({ schema }) => !isBlank(schema));

  for (const pattern of keyPatterns(merged))
    add(`keys matching /${pattern}/`, otherKeysOf(merged, pattern), ANY_KEY);
  const others = otherKeysOf(merged);
  if (hasEffect(others) && !acceptsNothing(others)) add("other keys", others, ANY_KEY);
  const length = tupleLength(merged);
  for (let index = 0; index < length; index++) add(`item ${index}`, itemOf(merged, index), index);
  const rest = itemOf(merged, length);
  if (rest.sources.length > 0) add(length > 0 ? "other items" : "items", rest, length);
  for (const keyword of SHOWN_KEYWORDS) {
    const inner = mergeBelow(merged, (part) => below(part, keyword));
    const isImplied =
      keyword === "propertyNames" && inner.parts.every(({ schema }) => Object.keys(schema).join() === "type");
    if (hasEffect(inner) && !isImplied) add(keyword, inner);
  }
  return rows;
}

function branchRows(merged: MergedSchema, digits: Digits | undefined): SideRow[] {
  const { unions, merger } = nullableBranch(merged) ?? merged;
  const branches = unions.flatMap(({ branches }) => branches).map((source) => merger.merge([source]));
  const labels = branchLabels(branches, digits);
  return branches.map((merged, index): SideRow => {
    const label = labels[index] as string;
    return { key: `|${label}`, role: "branch", label, merged };
  });
}

/** A schema's first row. Definitions that no `$ref` uses would have no row, so they get a group below it. */
export function rootRow(source: Schema): SideRow {
  const merger = new Merger(source);
  const root: SideRow = { key: "", role: "root", label: "arguments", merged: merger.root };
  const unused = isObject(source) ? unusedDefinitions(source) : [];
  if (!isObject(source) || unused.length === 0) return root;
  const extra = readDefinitions(source, unused).map((definition): SideRow => {
    const { pointer, name } = definition;
    return { key: pointer, role: "definition", label: name, step: name, merged: merger.merge([definition]) };
  });
  const label = "unused definitions";
  return {
    ...root,
    extra: [{ key: label, role: "group", label, step: "$defs", merged: merger.merge([]), extra }],
  };
}

const MAX_MATCHED = 10_000;

function pairBranches(before: SideRow[], after: SideRow[]): Map<SideRow, SideRow | undefined> {
  if (before.length * after.length > MAX_MATCHED) return pairByKey(before, after);
  const types = new Map([...before, ...after].map((row) => [row, shownTypes(row.merged)]));
  const texts = new Map([...before, ...after].map((row) => [row, canonicalJson(row.merged.values ?? null)]));
  const items = (row: SideRow): MergedSchema => itemOf(row.merged, 0);
  return pairByScore(before, after, (a, b) => {
    const [was, is] = [types.get(a), types.get(b)];
    if (was && is && !was.some((type) => allowsType(is, type)) && !is.some((type) => allowsType(was, type)))
      return 0;
    const sameValues = texts.get(a) === texts.get(b);
    if (!sameValues && a.merged.values?.length === 1 && b.merged.values?.length === 1) return 0;
    const score = similarity(a.merged, b.merged);
    if (score === 0) return 0;
    const sameItems = items(a).types?.join() === items(b).types?.join();
    const matches = [sameItems, sameValues, a.label === b.label].filter(Boolean).length;
    return score + similarity(items(a), items(b)) + matches;
  });
}

function pairByKey(before: SideRow[], after: SideRow[]): Map<SideRow, SideRow | undefined> {
  const byKey = new Map(after.map((row) => [row.key, row]));
  return new Map(before.map((row) => [row, byKey.get(row.key)]));
}

export function alignRows([before = [], after = []]: (SideRow[] | undefined)[], pair = pairByKey): RowPair[] {
  const pairs = pair(before, after);
  const taken = new Set(pairs.values());
  return [
    ...before.map((row): RowPair => [row, pairs.get(row)]),
    ...after.filter((row) => !taken.has(row)).map((row): RowPair => [undefined, row]),
  ];
}

/** The child rows of two schemas: members paired by name, and branches by similarity. */
export function rowsBelow(sides: (MergedSchema | undefined)[], digits: (Digits | undefined)[]): RowPair[] {
  const members = sides.map((merged) => merged && memberRows(withoutNullBranch(merged)));
  const branches = sides.map((merged, side) => merged && branchRows(merged, digits[side]));
  return [...alignRows(members), ...alignRows(branches, pairBranches)];
}
