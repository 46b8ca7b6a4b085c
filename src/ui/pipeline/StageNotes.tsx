import type { ReactNode } from "react";
import { adviceOf } from "../../engine/causes/index.ts";
import { groupBy } from "../../engine/lists.ts";
import { shownChange } from "../../engine/report/advice.ts";
import { count } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { useCanPatch } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { isEmptied, useSelectedStage, useShownSchemas } from "../schema/stages.ts";
import { setFocus, useSelection } from "../state/case-store.ts";
import { LinkButton } from "../widgets/controls.tsx";
import { EvidenceList } from "../widgets/EvidenceList.tsx";
import { Badge, Message } from "../widgets/feedback.tsx";

/** The notes or rules of the selected stage. The last stage has those of all, with its rules folded. */
export default function StageNotes(): ReactNode {
  const { analysis, toolIndex, inspection } = useResults("analysis", "toolIndex", "inspection");
  const { client, direction } = useSelection("client", "direction");
  const stage = useSelectedStage();
  const { notes = [], firings = [], byStage } = useShownSchemas() ?? {};
  const canPatch = useCanPatch();
  const isLast = stage === (direction === "input" ? "model" : "published");
  const block = inspection.value?.view?.blockedBy;
  const shownNotes = (isLast || stage === "published" ? notes : []).map(({ kind, pointer, message }) => (
    <li key={kind + pointer}>
      <LinkButton pointer label={pointer || "(root)"} onClick={() => setFocus(pointer)} />{" "}
      <Message text={message} />
    </li>
  ));
  const ofStage = firings.filter((each) => isLast || each.stage === stage);
  const rules = [...groupBy(ofStage, ({ rule }) => rule.id)].map(
    ([id, [{ rule, message, cause }, ...more]]) => {
      const finding = analysis.byTool[toolIndex]?.find(
        (each) => each.rule === id && each.client === client && shownChange(each),
      );
      // The verdict has the message of the rule that blocks the tool.
      const single = id === block?.rule.id ? rule.summary : message;
      const text = more.length > 0 ? `${rule.summary} (${more.length + 1} locations)` : single;
      return (
        <li key={id}>
          <Message text={text} /> {id === block?.rule.id && <Message text={`${adviceOf(rule, cause)} `} />}
          <span className="rule-id">{id}</span> <EvidenceList evidence={rule.evidence} />
          {finding && canPatch && (
            <LinkButton label="Fix…" onClick={() => showDialog({ kind: "fix", finding })} />
          )}
        </li>
      );
    },
  );
  const items = [...shownNotes, ...rules];
  if (items.length === 0) return null;
  // The verdict may be about another property, and then nothing else says why the schema is empty.
  const emptying = firings.findLast((each) => each.harm !== "none" && isEmptied(byStage, each.stage));
  return (
    <>
      {emptying && isLast && (
        <p className="changes" data-testid="emptied">
          <Badge tone="warning">no parameters</Badge>
          <Message as="span" className="grow" text={emptying.message} />
        </p>
      )}
      <details key={stage} className="notes" data-testid="stage-notes" open={!isLast || rules.length === 0}>
        <summary>
          {count(items.length, rules.length > 0 ? "rule" : "note")}{" "}
          {isLast && rules.length > 0 ? "on the way" : "of this stage"}
        </summary>
        <ul className="firings">{items}</ul>
      </details>
    </>
  );
}
