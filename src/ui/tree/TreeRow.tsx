import { ArrowRight, ChevronRight, CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import type { TreeSide } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { count, shorten } from "../../engine/text.ts";
import type { DiffMark } from "../editor/types.ts";
import { describeDifference, worstFirst } from "../schema/difference-kinds.ts";
import { type Status, StatusMark, statusOf } from "../widgets/Status.tsx";
import { Badge } from "../widgets/Tone.tsx";
import { Facts, factsKey } from "./Facts.tsx";
import { Found } from "./Found.tsx";
import type { Entry, PlacedFindings } from "./outline.ts";
import type { Row } from "./rows.ts";

interface Props {
  row: Row;
  search: RegExp | null;
  findings: PlacedFindings;
  isCompared: boolean;
}

/** That of the row's worst change. A row that one schema lacks has that of the change which took it away or added it. */
export function toneOf({ node, parent }: Entry): DiffMark["tone"] | undefined {
  const changes = worstFirst(node.differences);
  if (changes[0]) return describeDifference(changes[0]).tone;
  if (!parent || (node.before && node.after)) return undefined;
  if (!parent.node.before || !parent.node.after) return toneOf(parent);
  const erased = parent.node.differences.find(({ kind }) => kind === "structure-erased");
  return erased && describeDifference(erased).tone;
}

/** One row: its name, which is never cut, what the schema says there, and what changed or was found. */
export function TreeRow({ row: { entry, expanded }, search, findings, isCompared }: Props): ReactNode {
  const { label, role, before, after, cut, differences, changedBelow } = entry.node;
  const side = role === "group" ? null : (before ?? after);
  const changed = differences.length > 0 && before && after ? after : null;
  const [worst] = worstFirst(differences).map(describeDifference);
  const isOneSided = isCompared && !(before && after);
  const parent = entry.parent?.node;
  const below = expanded === false && findings.below.get(entry);
  const here = findings.at.get(entry);
  return (
    <>
      <span className="twisty" data-expanded={expanded}>
        {expanded !== undefined && <ChevronRight aria-hidden />}
      </span>
      <span className="tree-line">
        <span className="tree-name" data-testid="tree-name" data-role={role}>
          <Found text={label} search={search} />
        </span>
        {side ? (
          <Facts side={side} name={role === "branch" ? label : undefined} />
        ) : (
          <span className="hint">{entry.children.length}</span>
        )}
        {side && changed && factsKey(side) !== factsKey(changed) && (
          <span className="tree-after">
            <ArrowRight role="img" aria-label="becomes" />
            <Facts side={changed} />
          </span>
        )}
        {cut && <span className="chip">more in the text</span>}
        <span className="tree-gist">
          <span>
            <Found text={excerpt(constraintsText(side, changed), search)} search={search} />
          </span>
          <Found text={excerpt(side?.description ?? "", search)} search={search} />
        </span>
        <span className="tree-marks">
          {isOneSided && parent?.before && parent.after && (
            <span className="hint">{after ? "new" : "gone"}</span>
          )}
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

/** More than a line holds. */
const GIST_LENGTH = 240;
const LEAD_LENGTH = 16;

/** The start of a text, or the part in which the search finds something. */
function excerpt(text: string, search: RegExp | null): string {
  const start = (search ? text.search(search) : 0) - LEAD_LENGTH;
  return shorten(start > 0 ? `…${text.slice(start)}` : text, GIST_LENGTH);
}

function statusWithNotes(findings: Finding[], where: string): Status {
  const worst = statusOf(findings);
  const { length } = findings;
  const status: Status =
    worst.amount > 0 ? worst : { tone: "info", amount: length, words: count(length, "note") };
  return { ...status, words: `${status.words} ${where}` };
}
