import { Wand2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import type { Diagnosis, Explanation } from "../../engine/explain/types.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { withSites } from "../../engine/hosts/observed/part-at.ts";
import { valueAt } from "../../engine/json/pointer.ts";
import { explainFix } from "../../engine/report/advice.ts";
import { count } from "../../engine/text.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { type ErrorFix, fixError } from "../../runtime/fix-error.ts";
import type { CatalogSummary, Setup, ToolEntry } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { FindingText } from "../findings/FindingRow.tsx";
import { EffectBadge, ToolsPreview } from "../fixes/FixDetails.tsx";
import { useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { setSelection } from "../state/case-store.ts";
import { Button } from "../widgets/controls.tsx";
import { EvidenceList } from "../widgets/EvidenceList.tsx";
import { Message } from "../widgets/feedback.tsx";
import { JsonBlock } from "../widgets/JsonBlock.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { Fact } from "../widgets/Panel.tsx";

/** The explanation of an error message, with the inputs that it was computed from. */
export interface Answer extends Explanation {
  catalog: CatalogSummary;
  setup: Setup;
  message: string;
}

interface Props {
  answer: Answer;
  first: Diagnosis;
  onApply(patch: ErrorFix): void;
}

/** The most likely cause: its location, who rejected it, who should change, and the fix. */
export function DiagnosisFacts({ answer, first, onApply }: Props): ReactNode {
  const { finding, refusedBy, reach, responsibility, advice } = first;
  const { clients, observed = [] } = useResults("clients", "observed");
  // Select the error's client, so that the tool list marks the tool that causes the error.
  useEffect(() => {
    if (finding.client) setSelection({ client: finding.client });
  }, [finding.client]);
  // Patches edit the catalog's text, and a zod schema has no such text.
  const canPatch = useIsWrittenInCatalog();
  const search = useTask(
    (signal) =>
      canPatch
        ? fixError(background, answer, [[...clients, ...(finding.client ? [finding.client] : [])]], signal)
        : null,
    [canPatch, answer, clients],
  );
  const patch = search.pending ? undefined : search.value;
  const { tools } = answer.catalog;
  const findings = answer.culprits.map((culprit) => culprit.finding);
  const [located = finding, ...others] = withSites(findings, observed);
  return (
    <dl className="facts">
      <Fact label="Location">
        <FindingText finding={located} />
        {others.length > 0 && (
          <details>
            <summary>Or {count(others.length, "other location")}</summary>
            <Paged name="other locations" items={others}>
              {(other) => <FindingText finding={other} />}
            </Paged>
          </details>
        )}
      </Fact>
      {refusedBy && (
        <Fact label="Rejected by">
          {refusedBy} <span className="rule-id">{finding.rule}</span>{" "}
          <EvidenceList evidence={finding.evidence.slice(0, 1)} />
        </Fact>
      )}
      <Fact label="Reach" text={reach} />
      <Fact label="Responsible" text={responsibility} />
      {patch ? (
        <Fact label="Fix">
          <PatchOffer patch={patch} onApply={() => onApply(patch)} />
        </Fact>
      ) : (
        <Fact label="Change">
          <Message as="p" className="explain-advice" text={advice} />
          {search.pending && <p className="hint">Trying patches…</p>}
          {!search.pending && !finding.hasZodAdvice && (
            <Excerpt tool={tools[finding.toolIndex ?? -1]} finding={finding} />
          )}
        </Fact>
      )}
    </dl>
  );
}

function Excerpt({ tool, finding }: { tool: ToolEntry | undefined; finding: LocatedFinding }): ReactNode {
  const schema = tool && fromEntry(tool)[`${finding.schema}Schema`];
  const value = schema && finding.pointer ? valueAt(schema, finding.pointer) : undefined;
  return (
    <>
      <p className="hint">Wiretype has no patch for this, so the change is yours to make.</p>
      {value !== undefined && <JsonBlock label="The schema at this location" value={value} />}
    </>
  );
}

function PatchOffer({ patch, onApply }: { patch: ErrorFix; onApply(): void }): ReactNode {
  const { changed, applied } = patch;
  const [fix] = applied;
  if (!fix) return null;
  const more = applied.length > 1 ? `, and ${count(applied.length - 1, "more change")}` : "";
  return (
    <>
      <div className="explain-patch">
        <Button primary icon={Wand2} label="Apply the fix" onClick={onApply} />
        <Message as="p" text={`${fix.title}${more}. ${fix.safety === "unsafe" ? explainFix(fix) : ""}`} />
        <EffectBadge effect={(applied.find(({ effect }) => effect !== "keeps") ?? fix).effect} />
      </div>
      <ToolsPreview className="explain-preview" changed={changed} />
    </>
  );
}
