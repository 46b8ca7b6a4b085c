import { ArrowRight, ChevronRight, CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import type { TreeSide } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { count, shorten } from "../../engine/text.ts";
import { type DescribeChanges, useDescribeChanges } from "../schema/changes.ts";
import { Badge, type Tone } from "../widgets/feedback.tsx";
import { type Status, StatusMark, statusOf } from "../widgets/Status.tsx";
import { chipsKey, Highlighted, TypeChips } from "./chips.tsx";
import type { Entry } from "./outline.ts";
import type { Row } from "./rows.ts";
import type { TreeState } from "./useTreeState.ts";

/** The colour of the row's worst change. A row in only one schema gets that of the change that added or removed it. */
export function toneOf({ node, parent }: Entry, describe: DescribeChanges): Tone | undefined {
  const [worst] = describe(node.differences);
  if (worst || !parent || (node.before && node.after)) return worst?.tone;
  if (!parent.node.before || !parent.node.after) return toneOf(parent, describe);
  return describe(parent.node.differences).find(({ kind }) => kind === "structure-erased")?.tone;
}

/** One row: its full name, what the schema says there, and its changes and findings. */
export function TreeRow({ tree, row: { entry, expanded } }: { tree: TreeState; row: Row }): ReactNode {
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
