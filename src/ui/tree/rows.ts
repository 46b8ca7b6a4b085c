import type { TreeNode } from "../../engine/diff/types.ts";
import { isWithin } from "../../engine/json/pointer.ts";

export interface Row {
  node: TreeNode;
  level: number;
  parent: TreeNode | null;
  /** Undefined for a leaf. */
  expanded: boolean | undefined;
}

/** Deeper rows start closed, unless a change lies below them. */
const OPEN_LEVELS = 3;

export function visibleRows(
  root: TreeNode,
  toggled: ReadonlyMap<string, boolean>,
  changesOnly: boolean,
): Row[] {
  const rows: Row[] = [];
  const add = (node: TreeNode, level: number, parent: TreeNode | null): void => {
    const children = node.children.filter(
      (child) => !changesOnly || child.changedBelow || child.differences.length > 0,
    );
    const isOpen = toggled.get(node.id) ?? (level <= OPEN_LEVELS || node.changedBelow);
    rows.push({ node, level, parent, expanded: children.length > 0 ? isOpen : undefined });
    if (isOpen) for (const child of children) add(child, level + 1, node);
  };
  add(root, 1, null);
  return rows;
}

/** The nodes from the root down to the one that stands for a place in the first schema, or for its nearest ancestor. */
export function trailTo(root: TreeNode, pointer: string): TreeNode[] {
  let best = [root];
  const visit = (trail: TreeNode[]): void => {
    const node = trail.at(-1) as TreeNode;
    const own = node.before?.pointer;
    if (
      own !== undefined &&
      isWithin(pointer, own) &&
      own.length > (best.at(-1)?.before?.pointer.length ?? 0)
    )
      best = trail;
    for (const child of node.children) visit([...trail, child]);
  };
  visit([root]);
  return best;
}
