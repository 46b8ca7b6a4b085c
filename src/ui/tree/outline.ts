import type { TreeNode } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";

/** A node of the schema tree, with links to its parent and children. */
export interface Entry {
  node: TreeNode;
  parent: Entry | null;
  children: Entry[];
}

export interface Outline {
  root: Entry;
  byId: Map<string, Entry>;
  /** The entries for each pointer into the first schema, shallowest first. A definition has one for each use. */
  byPointer: Map<string, Entry[]>;
}

export function outlineOf(node: TreeNode): Outline {
  const root: Entry = { node, parent: null, children: [] };
  const byId = new Map([[node.id, root]]);
  const byPointer = new Map<string, Entry[]>();
  for (const entry of byId.values()) {
    for (const pointer of entry.node.before?.pointers ?? []) {
      if (!byPointer.get(pointer)?.push(entry)) byPointer.set(pointer, [entry]);
    }
    entry.children = entry.node.children.map((child) => ({ node: child, parent: entry, children: [] }));
    for (const child of entry.children) byId.set(child.node.id, child);
  }
  return { root, byId, byPointer };
}

/** The entries from the root down to `entry`, including both. */
export function pathTo(entry: Entry): Entry[] {
  return entry.parent ? [...pathTo(entry.parent), entry] : [entry];
}

/** The entry and all below it, in reading order. */
export function subtreeOf(entry: Entry): Entry[] {
  return [entry, ...entry.children.flatMap(subtreeOf)];
}

/** The entries that show the innermost subschema that contains a pointer into the first schema. */
function entriesAt({ root, byPointer }: Outline, pointer: string): Entry[] {
  for (let at = pointer; at !== ""; at = at.slice(0, Math.max(at.lastIndexOf("/"), 0))) {
    const entries = byPointer.get(at);
    if (entries) return entries;
  }
  return [root];
}

/** The entry for a pointer into the first schema. For a definition, it is the use that is closest to `near`. */
export function entryAt(outline: Outline, pointer: string, near?: Entry): Entry {
  const around = new Set(near ? pathTo(near) : []);
  const shared = (entry: Entry): number => pathTo(entry).filter((above) => around.has(above)).length;
  return entriesAt(outline, pointer).reduce((best, entry) => (shared(entry) > shared(best) ? entry : best));
}

export interface FindingsByEntry {
  at: Map<Entry, Finding[]>;
  /** The findings below each entry. A finding counts once, even if several rows show it. */
  below: Map<Entry, Set<Finding>>;
}

export function findingsByEntry(outline: Outline, findings: Finding[]): FindingsByEntry {
  const byEntry: FindingsByEntry = { at: new Map(), below: new Map() };
  for (const finding of findings) {
    for (const entry of entriesAt(outline, finding.pointer)) {
      if (!byEntry.at.get(entry)?.push(finding)) byEntry.at.set(entry, [finding]);
      for (let above = entry.parent; above && !byEntry.below.get(above)?.has(finding); above = above.parent) {
        byEntry.below.set(above, (byEntry.below.get(above) ?? new Set<Finding>()).add(finding));
      }
    }
  }
  return byEntry;
}
