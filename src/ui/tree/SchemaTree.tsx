import { ArrowRight, ChevronRight, CornerDownRight } from "lucide-react";
import { type ComponentProps, type CSSProperties, type KeyboardEvent, type ReactNode, useMemo } from "react";
import type { TreeSide } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { count, shorten } from "../../engine/text.ts";
import { type DescribeChanges, useDescribeChanges } from "../schema/changes.ts";
import { useRemembered } from "../state/memory.ts";
import { Badge, type Tone } from "../widgets/feedback.tsx";
import { type Status, StatusMark, statusOf } from "../widgets/Status.tsx";
import { VirtualList } from "../widgets/VirtualList.tsx";
import { chipsKey, Highlighted, TypeChips } from "./chips.tsx";
import { type Entry, subtreeOf } from "./outline.ts";
import type { Row } from "./rows.ts";
import type { TreeState } from "./useTreeState.ts";

export function SchemaTree({ tree, onSearch }: { tree: TreeState; onSearch(): void }): ReactNode {
  const { pair, rows, selected, revealCount, top, select, showOnly } = tree;
  const describe = useDescribeChanges();
  const keys = useMemo(() => rows.map(({ entry }) => entry.node.id), [rows]);
  const levels = useMemo(() => rows.reduce((most, { level }) => Math.max(most, level), 1), [rows]);
  const position = keys.indexOf(selected?.node.id ?? "");

  // The scroll position is saved as a row's key. Rows wrap, so pixels would be wrong after a change of width.
  const [saved, save] = useRemembered(`tree scroll ${pair.name}`, { key: "", revealCount: -1 });
  const scrollTo = useMemo(() => {
    const index = saved.revealCount === revealCount ? keys.indexOf(saved.key) : -1;
    return index >= 0 ? { index, align: "start" as const } : { index: Math.max(position, 0) };
  }, [revealCount]);

  const handleKey = (event: KeyboardEvent): void => {
    const { entry, expanded } = rows[Math.max(position, 0)] as Row;
    const actions: Record<string, () => void> = {
      ArrowRight: () => (expanded ? select((rows[position + 1] as Row).entry) : select(entry, true)),
      ArrowLeft: () => (expanded ? select(entry, false) : select(entry.parent ?? entry)),
      Enter: () => select(entry, !expanded),
      "*": () => select(entry, true, subtreeOf(entry)),
      "/": onSearch,
      f: () => showOnly(entry),
      Escape: () => showOnly(top.parent ?? top),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  };
  const rowAt = (index: number): ComponentProps<"div"> & { "data-tone"?: string } => {
    const row = rows[index] as Row;
    return {
      className: "tree-row",
      role: "treeitem",
      "data-tone": pair.after ? toneOf(row.entry, describe) : undefined,
      "aria-level": row.level,
      "aria-posinset": row.position,
      "aria-setsize": row.siblings,
      "aria-expanded": row.expanded,
      style: { "--depth": row.level - 1 } as CSSProperties,
      onClick({ target }) {
        const toggles = index === position || (target as Element).closest(".twisty");
        select(row.entry, toggles ? !row.expanded : undefined);
      },
      children: <TreeRow tree={tree} row={row} />,
    };
  };
  return (
    <VirtualList
      className="tree"
      role="tree"
      aria-label="Schema"
      style={{ "--levels": levels } as CSSProperties}
      keys={keys}
      rowHeight={24}
      overscan={10}
      selected={position}
      scrollTo={scrollTo}
      onSelect={(index) => select((rows[index] as Row).entry)}
      onLeave={(key) => save({ key, revealCount })}
      onKeyDown={handleKey}
      rowAt={rowAt}
    />
  );
}

/** The colour of the row's worst change. A row in only one schema gets that of the change that added or removed it. */
function toneOf({ node, parent }: Entry, describe: DescribeChanges): Tone | undefined {
  const [worst] = describe(node.differences);
  if (worst || !parent || (node.before && node.after)) return worst?.tone;
  if (!parent.node.before || !parent.node.after) return toneOf(parent, describe);
  return describe(parent.node.differences).find(({ kind }) => kind === "structure-erased")?.tone;
}

/** One row: its full name, what the schema says there, and its changes and findings. */
function TreeRow({ tree, row: { entry, expanded } }: { tree: TreeState; row: Row }): ReactNode {
  const { search, findings } = tree;
  const { label, role, before, after, cut, differences, changedBelow } = entry.node;
  const side = role === "group" ? null : (before ?? after);
  const changed = differences.length > 0 && before && after ? after : null;
  const [worst] = useDescribeChanges()(differences);
  const isOneSided = !(before && after) && entry.parent?.node.before && entry.parent.node.after;
  const below = expanded === false && findings.below.get(entry);
  const here = findings.at.get(entry);
  return (
    <>
      <span className="twisty" data-expanded={expanded}>
        {expanded !== undefined && <ChevronRight aria-hidden />}
      </span>
      <span className="tree-line">
        <span className="tree-name" data-testid="tree-name" data-role={role}>
          <Highlighted text={label} />
        </span>
        {side ? (
          <TypeChips side={side} name={role === "branch" ? label : undefined} />
        ) : (
          <span className="hint">{entry.children.length}</span>
        )}
        {side && changed && chipsKey(side) !== chipsKey(changed) && (
          <span className="tree-after">
            <ArrowRight role="img" aria-label="becomes" />
            <TypeChips side={changed} />
          </span>
        )}
        {cut && <span className="chip">more in the text</span>}
        <span className="tree-gist">
          <span>
            <Highlighted text={excerpt(constraintsText(side, changed), search)} />
          </span>
          <Highlighted text={excerpt(side?.description ?? "", search)} />
        </span>
        <span className="tree-marks">
          {isOneSided && <span className="hint">{after ? "new" : "gone"}</span>}
          {worst && <Badge tone={worst.tone}>{worst.label}</Badge>}
          {differences.length > 1 && <span className="hint">+{differences.length - 1}</span>}
          {here && <StatusMark status={statusWithNotes(here, "here")} />}
          {expanded === false && (below || changedBelow) && (
            <span className="tree-below" data-testid="tree-below">
              <CornerDownRight aria-hidden />
              {below ? <StatusMark status={statusWithNotes([...below], "below")} /> : "changes"}
            </span>
          )}
        </span>
      </span>
    </>
  );
}

function constraintsText(side: TreeSide | null, changed: TreeSide | null): string {
  const [was = "", is = was] = [side, changed].map((each) => each?.constraints.join(" · "));
  return was === is ? was : `${was || "no limit"} → ${is || "no limit"}`;
}

/** The length at which a row's text is cut. It is more than fits on one line. */
const MAX_EXCERPT_LENGTH = 240;
const CONTEXT_LENGTH = 16;

/** The start of a text, or the part that matches the search. */
function excerpt(text: string, search: RegExp | null): string {
  const start = (search ? text.search(search) : 0) - CONTEXT_LENGTH;
  return shorten(start > 0 ? `…${text.slice(start)}` : text, MAX_EXCERPT_LENGTH);
}

function statusWithNotes(findings: Finding[], where: string): Status {
  const worst = statusOf(findings);
  const notes: Status = { tone: "info", amount: findings.length, words: count(findings.length, "note") };
  const status = worst.amount > 0 ? worst : notes;
  return { ...status, words: `${status.words} ${where}` };
}
