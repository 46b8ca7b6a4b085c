import { joinPointer } from "../json/pointer.ts";
import { type MergedSchema, Merger } from "../schema/merge/merger.ts";
import { follow } from "../schema/normal-form.ts";
import type { Schema } from "../schema/walk.ts";
import { contentOf, type RowPair, rowsBelow, type SideRow } from "./tree-rows.ts";
import { describeSide } from "./tree-side.ts";
import type { Difference, TreeNode, TreeSide } from "./types.ts";

const MAX_ROWS = 4_000;
const MAX_DEPTH = 40;

/** A row of the tree, with what is needed to go on below it. */
interface OpenRow {
  node: TreeNode;
  parent: OpenRow | undefined;
  depth: number;
  path: Difference["path"];
  schemas: [MergedSchema | undefined, MergedSchema | undefined];
  /** For each side, the subschemas that this row shows. */
  pointers: [Set<string>, Set<string>];
}

/** Both schemas as one tree, aligned row by row. It grows level by level, so a huge one is cut at its deepest rows. */
export function schemaTree(before: Schema, after: Schema, differences: Difference[]): TreeNode {
  const roots = [before, after].map(
    (schema): SideRow => ({ key: "", role: "root", label: "arguments", merged: new Merger(schema).root }),
  );
  const root = openRow(roots as RowPair, undefined);
  const rows = [root];
  for (const open of rows) {
    const { node, schemas } = open;
    const [was, is] = [node.before, node.after].map((side, i) =>
      side && !side.cycle ? schemas[i] : undefined,
    );
    // One side may unroll a cycle further than the other, which then keeps it company.
    const pairs = was || is ? rowsBelow(...schemas) : [];
    const room = open.depth < MAX_DEPTH ? Math.max(0, MAX_ROWS - rows.length) : 0;
    node.cut = pairs.length > room;
    for (const pair of pairs.slice(0, room)) {
      const child = openRow(pair, open);
      node.children.push(child.node);
      rows.push(child);
    }
  }
  attach(differences, rows);
  return root.node;
}

function openRow(pair: RowPair, parent: OpenRow | undefined): OpenRow {
  const { key, role, label, step } = (pair[0] ?? pair[1]) as SideRow;
  const pointers = pair.map((row) => {
    const parts = row ? contentOf(row.merged).parts : [];
    return new Set(row && [row.merged.pointer, ...parts.map(({ pointer }) => pointer)]);
  }) as OpenRow["pointers"];
  const side = (index: 0 | 1): TreeSide | null => {
    const row = pair[index];
    if (!row) return null;
    const content = contentOf(row.merged);
    return describeSide(row.merged, content, row.required ?? false, isCycle(content, parent, index));
  };
  // An unmatched branch of the schema after may have the key of one before.
  const ownKey = role === "branch" && !pair[0] ? `+${key}` : key;
  const path = parent?.path ?? [];
  return {
    node: {
      id: parent ? joinPointer(parent.node.id, ownKey) : "#",
      role,
      label,
      before: side(0),
      after: side(1),
      differences: [],
      changedBelow: false,
      cut: false,
      children: [],
    },
    parent,
    depth: parent ? parent.depth + 1 : 0,
    path: step === undefined ? path : [...path, step],
    schemas: [pair[0]?.merged, pair[1]?.merged],
    pointers,
  };
}

function isCycle({ parts }: MergedSchema, parent: OpenRow | undefined, side: 0 | 1): boolean {
  const targets = parts.flatMap((part) => follow(part)?.pointer ?? []);
  for (let above = parent; above && targets.length > 0; above = above.parent) {
    const shown = above.pointers[side];
    if (targets.some((target) => shown.has(target))) return true;
  }
  return false;
}

/** Puts each difference on the rows that show its subschemas or, failing that, on the nearest row above its place. */
function attach(differences: Difference[], rows: OpenRow[]): void {
  const byPath = new Map<string, OpenRow[]>();
  const byPointers = new Map<string, OpenRow[]>();
  const file = (index: Map<string, OpenRow[]>, key: unknown[], open: OpenRow): void => {
    const text = JSON.stringify(key);
    if (!index.get(text)?.push(open)) index.set(text, [open]);
  };
  for (const open of differences.length > 0 ? rows : []) {
    file(byPath, open.path, open);
    if (open.node.before && open.node.after) {
      file(byPointers, [open.node.before.pointer, open.node.after.pointer, open.path.at(-1)], open);
    }
  }

  for (const difference of differences) {
    const { pointer, afterPointer, path } = difference;
    let nearest: OpenRow[] | undefined;
    for (let length = path.length; !nearest; length--)
      nearest = byPath.get(JSON.stringify(path.slice(0, length)));
    const fit = ({ pointers, node }: OpenRow): number =>
      (pointers[0].has(pointer) ? 1 : node.before ? 0 : 0.5) +
      (pointers[1].has(afterPointer) ? 1 : node.after ? 0 : 0.5) +
      Number(
        node.role === "branch" &&
          (node.before ? node.before.pointer === pointer : node.after?.pointer === afterPointer),
      );
    const best = nearest.reduce((a, b) => (fit(b) > fit(a) ? b : a));
    // A shared definition shows its change wherever it is used.
    const elsewhere = byPointers.get(JSON.stringify([pointer, afterPointer, path.at(-1)])) ?? [];
    for (const open of new Set([best, ...elsewhere])) {
      open.node.differences.push(difference);
      for (let above = open.parent; above && !above.node.changedBelow; above = above.parent) {
        above.node.changedBelow = true;
      }
    }
  }
}
