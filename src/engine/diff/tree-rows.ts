import { canonicalJson } from "../json/value.ts";
import { allowsType } from "../schema/types.ts";
import { isBlank } from "../schema/walk.ts";
import { shorten } from "../text.ts";
import { ANY_KEY } from "./containers.ts";
import { likeness, pairOff, tagsOf } from "./match.ts";
import {
  itemShape,
  keyPatterns,
  otherKeysShape,
  propertyNames,
  propertyShape,
  requiredNames,
  tupleLength,
} from "./members.ts";
import { acceptsNothing, type Shape, shapeBelow, sourceAt } from "./shape.ts";
import { typesOf } from "./tree-side.ts";
import type { TreeNode } from "./types.ts";

/** A row as one of the two schemas has it. */
export interface Row {
  /** Unique among its siblings. */
  key: string;
  role: TreeNode["role"];
  label: string;
  /** From the parent's place in a call to this one. Undefined when it is the same place. */
  step?: string | number;
  required?: boolean;
  shape: Shape;
}

export type RowPair = [Row | undefined, Row | undefined];

/** A union of one thing and null is shown as that thing, so that both spellings of nullable line up. */
export function contentOf(shape: Shape): Shape {
  const branch = nullableBranch(shape);
  return branch ? shape.reader.shape([...branch.sources, ...shape.sources]) : shape;
}

function nullableBranch({ unions, reader }: Shape): Shape | undefined {
  if (unions.length !== 1 || unions[0]?.branches.length !== 2) return undefined;
  const others = unions[0].branches
    .map((branch) => reader.shape([branch]))
    .filter(({ types }) => types?.join() !== "null");
  return others.length === 1 ? others[0] : undefined;
}

const SHOWN_KEYWORDS = ["propertyNames", "contains", "not", "if", "then", "else"];

function memberRows(shape: Shape): Row[] {
  const required = requiredNames(shape);
  const rows = [...new Set([...propertyNames(shape), ...required])].map(
    (name): Row => ({
      key: `.${name}`,
      role: "property",
      label: name,
      step: name,
      required: required.has(name),
      shape: propertyShape(shape, name),
    }),
  );
  const add = (label: string, below: Shape, step?: string | number): void => {
    rows.push({ key: label, role: "keyword", label, step, shape: below });
  };
  const saysSomething = (below: Shape): boolean => below.sources.some(({ schema }) => !isBlank(schema));

  for (const pattern of keyPatterns(shape))
    add(`keys matching /${pattern}/`, otherKeysShape(shape, pattern), ANY_KEY);
  const others = otherKeysShape(shape);
  if (saysSomething(others) && !acceptsNothing(others)) add("other keys", others, ANY_KEY);
  const length = tupleLength(shape);
  for (let index = 0; index < length; index++) add(`item ${index}`, itemShape(shape, index), index);
  const rest = itemShape(shape, length);
  if (rest.sources.length > 0) add(length > 0 ? "other items" : "items", rest, length);
  for (const keyword of SHOWN_KEYWORDS) {
    const below = shapeBelow(shape, (part) => sourceAt(part, part.node[keyword], keyword));
    const isImplied =
      keyword === "propertyNames" && below.parts.every(({ node }) => Object.keys(node).join() === "type");
    if (saysSomething(below) && !isImplied) add(keyword, below);
  }
  return rows;
}

function branchRows(shape: Shape): Row[] {
  const { unions, reader } = nullableBranch(shape) ?? shape;
  const seen = new Map<string, number>();
  return unions
    .flatMap(({ branches }) => branches)
    .map((source): Row => {
      const branch = reader.shape([source]);
      const label = branchLabel(branch);
      const count = (seen.get(label) ?? 0) + 1;
      seen.set(label, count);
      return { key: `|${count} ${label}`, role: "branch", label, shape: branch };
    });
}

function branchLabel(shape: Shape): string {
  const [tag] = tagsOf(shape);
  if (tag) return shorten(`${tag[0]}: ${JSON.stringify(tag[1])}`);
  if (shape.values?.length === 1) return shorten(JSON.stringify(shape.values[0]));
  const required = [...requiredNames(shape)];
  if (required.length > 0) return shorten(`with ${required.join(", ")}`);
  const types = typesOf(shape);
  return types ? types.join(" or ") || "nothing" : shape.dangling.length > 0 ? "unknown" : "any";
}

const MAX_MATCHED = 10_000;

function pairBranches(before: Row[], after: Row[]): Map<Row, Row> {
  if (before.length * after.length > MAX_MATCHED) return pairByKey(before, after);
  const types = new Map([...before, ...after].map((row) => [row, typesOf(row.shape)]));
  const texts = new Map([...before, ...after].map((row) => [row, canonicalJson(row.shape.values ?? null)]));
  const items = (row: Row): Shape => itemShape(row.shape, 0);
  return pairOff(before, after, (a, b) => {
    const [was, is] = [types.get(a), types.get(b)];
    if (was && is && !was.some((type) => allowsType(is, type)) && !is.some((type) => allowsType(was, type)))
      return 0;
    const sameValues = texts.get(a) === texts.get(b);
    if (!sameValues && a.shape.values?.length === 1 && b.shape.values?.length === 1) return 0;
    const alike = likeness(a.shape, b.shape);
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

function pairByKey(before: Row[], after: Row[]): Map<Row, Row> {
  const byKey = new Map(after.map((row) => [row.key, row]));
  return new Map(before.flatMap((row) => (byKey.has(row.key) ? [[row, byKey.get(row.key) as Row]] : [])));
}

function align(before: Row[], after: Row[], pair: typeof pairByKey): RowPair[] {
  const pairs = pair(before, after);
  const taken = new Set(pairs.values());
  return [
    ...before.map((row): RowPair => [row, pairs.get(row)]),
    ...after.filter((row) => !taken.has(row)).map((row): RowPair => [undefined, row]),
  ];
}

/** The rows below two shapes: members paired by name, and branches by what they hold. */
export function rowsBelow(before: Shape | undefined, after: Shape | undefined): RowPair[] {
  const members = (shape: Shape | undefined): Row[] => (shape ? memberRows(contentOf(shape)) : []);
  const branches = (shape: Shape | undefined): Row[] => (shape ? branchRows(shape) : []);
  return [
    ...align(members(before), members(after), pairByKey),
    ...align(branches(before), branches(after), pairBranches),
  ];
}
