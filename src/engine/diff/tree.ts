import { getOrCreate } from "../cache/memoize.ts";
import type { Digits } from "../json/digits.ts";
import { joinPointer } from "../json/pointer.ts";
import { groupBy } from "../lists.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { follow } from "../schema/normal-form.ts";
import type { Schema } from "../schema/walk.ts";
import { alignRows, type RowPair, rootRow, rowsBelow, type SideRow, withoutNullBranch } from "./tree-rows.ts";
import { arrayText, describeSide, type SideFacts } from "./tree-side.ts";
import type { Difference, TreeNode, TreeSide } from "./types.ts";

export const MAX_ROWS = 10_000;
const MAX_DEPTH = 40;

/** A row of the tree, with what is needed to build its children. */
interface PendingRow {
  node: TreeNode;
  ancestors: TreeNode[];
  path: Difference["path"];
  pair: RowPair;
}

/**
 * Both schemas as one tree, aligned row by row, or only the first if `after` is null. It is built breadth first, so a
 * huge tree loses its deepest rows. `digits` are the exact number texts of each schema.
 */
export function schemaTree(
  before: Schema,
  after: Schema | null,
  differences: Difference[],
  digits: (Digits | undefined)[] = [],
): TreeNode {
  const create = rowCreator(digits);
  // A definition's rows are computed once, however many `$ref`s use it.
  const known = new Map<string, RowPair[]>();
  const below = ({ node, pair }: PendingRow): RowPair[] => {
    // One side may unroll a cycle further than the other. Stop only when both have reached a cycle.
    if ([node.before, node.after].every((side) => !side || side.cycle)) return [];
    const schemas = pair.map((side) => side?.merged);
    return getOrCreate(known, schemas.map((merged) => merged?.id).join(), () => rowsBelow(schemas, digits));
  };
  const root = create([rootRow(before), after === null ? undefined : rootRow(after)]);
  const rows = [root];
  for (const row of rows) {
    const { node, pair } = row;
    const pairs = [...below(row), ...alignRows(pair.map((side) => side?.extra))];
    const capacity = row.ancestors.length < MAX_DEPTH ? Math.max(0, MAX_ROWS - rows.length) : 0;
    node.cut = pairs.length > capacity;
    const children = pairs.slice(0, capacity).map((each) => create(each, row));
    node.children = children.map((child) => child.node);
    rows.push(...children);
  }
  attach(differences, rows);
  for (const { node } of rows.toReversed()) foldItems(node);
  return root.node;
}

/** Moves an `items` row that has nothing below it into the row of its array. */
function foldItems(node: TreeNode): void {
  const [items, other] = node.children;
  if (other || items?.role !== "keyword" || items.label !== "items" || items.cut || items.children.length > 0)
    return;
  const sides = (["before", "after"] as const).filter((side) => items[side]);
  if (sides.some((side) => items[side]?.ref !== null || !node[side]?.types?.includes("array"))) return;
  for (const side of sides) {
    const [array, item] = [node[side], items[side]] as [TreeSide, TreeSide];
    node[side] = {
      ...array,
      arrayType: arrayText(item.types?.map((type) => (type === "array" && item.arrayType) || type) ?? null),
      pointers: [...array.pointers, ...item.pointers],
      constraints: [...array.constraints, ...item.constraints.map((text) => `each ${text}`)],
      description: item.description
        ? `${array.description ?? ""}\nEach item: ${item.description}`.trim()
        : array.description,
    };
  }
  node.differences = [...new Set([...node.differences, ...items.differences])];
  node.children = [];
  node.changedBelow = false;
}

function rowCreator(digits: (Digits | undefined)[]): (pair: RowPair, parent?: PendingRow) => PendingRow {
  const described = new Map<MergedSchema, SideFacts>();
  return (pair, parent) => {
    const ancestors = parent ? [...parent.ancestors, parent.node] : [];
    const [before = null, after = null] = pair.map((row, index): TreeSide | undefined => {
      if (!row) return undefined;
      const { merged, required = false } = row;
      const content = withoutNullBranch(merged);
      const facts = getOrCreate(described, merged, () => describeSide(merged, content, digits[index]));
      return { ...facts, required, cycle: isCycle(content, ancestors, index === 0 ? "before" : "after") };
    });
    const { key, role, label, step } = (pair[0] ?? pair[1]) as SideRow;
    // A branch that is only in the new schema may have the same key as an old one, so prefix it.
    const id = parent ? joinPointer(parent.node.id, role === "branch" && !before ? `+${key}` : key) : "#";
    const path = parent?.path ?? [];
    return {
      node: {
        id,
        role,
        label,
        before,
        after,
        differences: [],
        changedBelow: false,
        cut: false,
        children: [],
      },
      ancestors,
      path: step === undefined ? path : [...path, step],
      pair,
    };
  };
}

function isCycle({ parts }: MergedSchema, ancestors: TreeNode[], side: "before" | "after"): boolean {
  const targets = parts.flatMap((part) => follow(part)?.pointer ?? []);
  return targets.some((target) => ancestors.some((above) => above[side]?.pointers.includes(target)));
}

function shows(side: TreeSide | null, pointer: string): boolean {
  return side !== null && (side.pointer === pointer || side.pointers.includes(pointer));
}

/** Adds each difference to the rows that show its subschemas, or else to the nearest ancestor. */
function attach(differences: Difference[], rows: PendingRow[]): void {
  if (differences.length === 0) return;
  const byPath = groupBy(rows, ({ path }) => JSON.stringify(path));
  const byPointers = groupBy(rows, ({ node, path }) =>
    JSON.stringify([node.before?.pointer, node.after?.pointer, path.at(-1)]),
  );
  for (const difference of differences) {
    const { pointer, afterPointer, path } = difference;
    let nearest: PendingRow[] | undefined;
    for (let length = path.length; !nearest; length--)
      nearest = byPath.get(JSON.stringify(path.slice(0, length)));
    const score = ({ node }: PendingRow): number =>
      (shows(node.before, pointer) ? 1 : node.before ? 0 : 0.5) +
      (shows(node.after, afterPointer) ? 1 : node.after ? 0 : 0.5) +
      Number(
        node.role === "branch" &&
          (node.before ? node.before.pointer === pointer : node.after?.pointer === afterPointer),
      );
    const best = nearest.reduce((a, b) => (score(b) > score(a) ? b : a));
    const rowsWith = (before: string | null, after: string | null): PendingRow[] =>
      byPointers.get(JSON.stringify([before, after, path.at(-1)])) ?? [];
    const branches = (difference.branches ?? [])
      .flatMap((branch) => (difference.kind === "narrowed" ? rowsWith(branch, null) : rowsWith(null, branch)))
      .filter(({ node }) => node.role === "branch");
    // A shared definition shows its change wherever it is used.
    for (const row of new Set([best, ...rowsWith(pointer, afterPointer), ...branches])) {
      row.node.differences.push(difference);
      for (const above of row.ancestors) above.changedBelow = true;
    }
  }
}
