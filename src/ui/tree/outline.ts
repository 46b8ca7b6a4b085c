import type { TreeNode } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";

/** A node in its place in the tree. */
export interface Entry {
  node: TreeNode;
  parent: Entry | null;
  children: Entry[];
  /** The root is at 0. */
  depth: number;
}

export interface Outline {
  root: Entry;
  byId: Map<string, Entry>;
  /** The entries that show each subschema of the first schema, shallowest first. A definition has one for each use. */
  byPointer: Map<string, Entry[]>;
}

export function outlineOf(node: TreeNode): Outline {
  const root: Entry = { node, parent: null, children: [], depth: 0 };
  const byId = new Map([[node.id, root]]);
  const byPointer = new Map<string, Entry[]>();
  for (const entry of byId.values()) {
    for (const pointer of entry.node.before?.pointers ?? []) {
      if (!byPointer.get(pointer)?.push(entry)) byPointer.set(pointer, [entry]);
    }
    entry.children = entry.node.children.map((child) => ({
      node: child,
      parent: entry,
      children: [],
      depth: entry.depth + 1,
    }));
    for (const child of entry.children) byId.set(child.node.id, child);
  }
  return { root, byId, byPointer };
}

/** From the root down to the entry itself. */
export function trailOf(entry: Entry): Entry[] {
  return entry.parent ? [...trailOf(entry.parent), entry] : [entry];
}

/** The entry and all below it, in reading order. */
export function subtreeOf(entry: Entry): Entry[] {
  return [entry, ...entry.children.flatMap(subtreeOf)];
}

/** The entries that show the innermost subschema around a place in the first schema. */
function entriesAt({ root, byPointer }: Outline, pointer: string): Entry[] {
  for (let place = pointer; place !== ""; place = place.slice(0, Math.max(place.lastIndexOf("/"), 0))) {
    const entries = byPointer.get(place);
    if (entries) return entries;
  }
  return [root];
}

/** The entry for a place in the first schema. Of the uses of a definition, it is the one closest to `near`. */
export function entryAt(outline: Outline, pointer: string, near?: Entry): Entry {
  const around = new Set(near ? trailOf(near) : []);
  const shared = (entry: Entry): number => trailOf(entry).filter((above) => around.has(above)).length;
  return entriesAt(outline, pointer).reduce((best, entry) => (shared(entry) > shared(best) ? entry : best));
}

export interface PlacedFindings {
  at: Map<Entry, Finding[]>;
  /** Each finding once, however many rows below show it. */
  below: Map<Entry, Set<Finding>>;
}

export function placeFindings(outline: Outline, findings: Finding[]): PlacedFindings {
  const placed: PlacedFindings = { at: new Map(), below: new Map() };
  for (const finding of findings) {
    for (const entry of entriesAt(outline, finding.pointer)) {
      if (!placed.at.get(entry)?.push(finding)) placed.at.set(entry, [finding]);
      for (let above = entry.parent; above && !placed.below.get(above)?.has(finding); above = above.parent) {
        placed.below.set(above, (placed.below.get(above) ?? new Set<Finding>()).add(finding));
      }
    }
  }
  return placed;
}
