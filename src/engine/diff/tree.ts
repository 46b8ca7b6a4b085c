import { joinPointer } from "../json/pointer.ts";
import type { Schema } from "../schema/walk.ts";
import { type Shape, ShapeReader } from "./shape.ts";
import { contentOf, type Row, type RowPair, rowsBelow } from "./tree-rows.ts";
import { describeSide } from "./tree-side.ts";
import type { Difference, TreeNode, TreeSide } from "./types.ts";

const MAX_ROWS = 4_000;
const MAX_DEPTH = 40;

/** A row of the tree, with what is needed to go on below it. */
interface Place {
  node: TreeNode;
  parent: Place | undefined;
  depth: number;
  path: Difference["path"];
  shapes: [Shape | undefined, Shape | undefined];
  /** For each side, the subschemas that this row shows. */
  pointers: [Set<string>, Set<string>];
}

/** Both schemas as one tree, aligned row by row. It grows level by level, so a huge one is cut at its deepest rows. */
export function schemaTree(before: Schema, after: Schema, differences: Difference[]): TreeNode {
  const roots = [before, after].map(
    (schema): Row => ({ key: "", role: "root", label: "arguments", shape: new ShapeReader(schema).root() }),
  );
  const root = createPlace(roots as RowPair, undefined);
  const places = [root];
  for (const place of places) {
    const { node, shapes } = place;
    const [was, is] = [node.before, node.after].map((side, i) =>
      side && !side.cycle ? shapes[i] : undefined,
    );
    // One side may unroll a cycle further than the other, which then keeps it company.
    const pairs = was || is ? rowsBelow(...shapes) : [];
    const room = place.depth < MAX_DEPTH ? Math.max(0, MAX_ROWS - places.length) : 0;
    node.cut = pairs.length > room;
    for (const pair of pairs.slice(0, room)) {
      const child = createPlace(pair, place);
      node.children.push(child.node);
      places.push(child);
    }
  }
  attach(differences, places);
  return root.node;
}

function createPlace(pair: RowPair, parent: Place | undefined): Place {
  const { key, role, label, step } = (pair[0] ?? pair[1]) as Row;
  const pointers = pair.map((row) => {
    const parts = row ? contentOf(row.shape).written : [];
    return new Set(row && [row.shape.pointer, ...parts.map(({ pointer }) => pointer)]);
  }) as Place["pointers"];
  const side = (index: 0 | 1): TreeSide | null => {
    const row = pair[index];
    if (!row) return null;
    const content = contentOf(row.shape);
    return describeSide(row.shape, content, row.required ?? false, isCycle(content, parent, index));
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
    shapes: [pair[0]?.shape, pair[1]?.shape],
    pointers,
  };
}

function isCycle({ written, reader }: Shape, parent: Place | undefined, side: 0 | 1): boolean {
  const targets = written.flatMap(({ node }) => reader.refs.resolve(node)?.pointer ?? []);
  for (let above = parent; above && targets.length > 0; above = above.parent) {
    const shown = above.pointers[side];
    if (targets.some((target) => shown.has(target))) return true;
  }
  return false;
}

/** Puts each difference on the rows that show its subschemas or, failing that, on the nearest row above its place. */
function attach(differences: Difference[], places: Place[]): void {
  const byPath = new Map<string, Place[]>();
  const byPointers = new Map<string, Place[]>();
  const file = (index: Map<string, Place[]>, key: unknown[], place: Place): void => {
    const text = JSON.stringify(key);
    if (!index.get(text)?.push(place)) index.set(text, [place]);
  };
  for (const place of differences.length > 0 ? places : []) {
    file(byPath, place.path, place);
    if (place.node.before && place.node.after) {
      file(byPointers, [place.node.before.pointer, place.node.after.pointer, place.path.at(-1)], place);
    }
  }

  for (const difference of differences) {
    const { pointer, afterPointer, path } = difference;
    let nearest: Place[] | undefined;
    for (let length = path.length; !nearest; length--)
      nearest = byPath.get(JSON.stringify(path.slice(0, length)));
    const fit = ({ pointers, node }: Place): number =>
      (pointers[0].has(pointer) ? 1 : node.before ? 0 : 0.5) +
      (pointers[1].has(afterPointer) ? 1 : node.after ? 0 : 0.5) +
      Number(
        node.role === "branch" &&
          (node.before ? node.before.pointer === pointer : node.after?.pointer === afterPointer),
      );
    const best = nearest.reduce((a, b) => (fit(b) > fit(a) ? b : a));
    // A shared definition shows its change wherever it is used.
    const elsewhere = byPointers.get(JSON.stringify([pointer, afterPointer, path.at(-1)])) ?? [];
    for (const place of new Set([best, ...elsewhere])) {
      place.node.differences.push(difference);
      for (let above = place.parent; above && !above.node.changedBelow; above = above.parent) {
        above.node.changedBelow = true;
      }
    }
  }
}
