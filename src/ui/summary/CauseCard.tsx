import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { SEVERITY_NOUNS } from "../../engine/findings/order.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { witnessLabel } from "../../engine/formats/summary.ts";
import type { Cause } from "../../engine/report/causes.ts";
import { describeImpacts } from "../../engine/report/impact.ts";
import { count, sentence, shorten } from "../../engine/text.ts";
import { FindingRow, FindingText } from "../findings/FindingRow.tsx";
import { useRemembered } from "../state/memory.ts";
import { EvidenceList } from "../widgets/EvidenceList.tsx";
import { Message } from "../widgets/Message.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { Badge } from "../widgets/Tone.tsx";
import { CauseActions } from "./CauseActions.tsx";
import { Fold } from "./Fold.tsx";

const LONGEST_WITNESS = 200;

interface Props {
  cause: Cause;
  /** The list that was grouped. */
  findings: LocatedFinding[];
  isFirst: boolean;
}

/** One thing to change: the clients that it affects, and when open one location, the advice, and the rest folded. */
export function CauseCard({ cause, findings, isFirst }: Props): ReactNode {
  const name = `cause ${cause.id}`;
  const [isOpen, setOpen] = useRemembered(name, isFirst);
  const at = (index: number): LocatedFinding => findings[index] as LocatedFinding;
  const [lead, locations, effects] = [at(cause.lead), cause.locations.map(at), cause.effects.map(at)];
  const example = cause.proof === null ? undefined : at(cause.proof);
  const rules = new Set(cause.findings.map((index) => at(index).rule));
  const rows = (what: string, items: LocatedFinding[]): ReactNode =>
    items.length > 0 && (
      <Fold name={`${name} ${what}`} title={count(items.length, what)}>
        <Paged name={`${name} ${what}`} items={items}>
          {(finding) => <FindingRow finding={finding} />}
        </Paged>
      </Fold>
    );
  return (
    <li className="cause" data-tone={cause.severity} data-cause={cause.id} data-rules={[...rules].join(" ")}>
      <div className="cause-head">
        <button type="button" className="cause-title" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight aria-hidden />
          <span>
            <strong>
              <Message text={cause.title} />
            </strong>{" "}
            <span className="hint">
              <Message text={cause.extent} />
            </span>
          </span>
        </button>
        <div className="cause-impacts">
          <Badge tone={cause.severity}>{SEVERITY_NOUNS[cause.severity]}</Badge>
          <Impacts cause={cause} isOpen={isOpen} />
        </div>
        <CauseActions cause={cause} lead={lead} example={example} isFirst={isFirst} />
      </div>
      {isOpen && (
        <div className="cause-body">
          <dl>
            <dt>Where</dt>
            <dd>
              <FindingText finding={lead} />
              <span className="rule-id">{lead.rule}</span>{" "}
              <EvidenceList evidence={lead.evidence.slice(0, 2)} />
            </dd>
            {example?.witness && (
              <>
                <dt>Example</dt>
                <dd>
                  {witnessLabel(example)}:{" "}
                  <code>{shorten(JSON.stringify(example.witness), LONGEST_WITNESS)}</code>
                </dd>
              </>
            )}
            <dt>Change</dt>
            <dd className="cause-advice">
              <Message text={cause.advice} />
            </dd>
          </dl>
          {rows("effect", effects)}
          {rows("location", locations)}
        </div>
      )}
    </li>
  );
}

/** A closed card shows only the worst. */
function Impacts({ cause, isOpen }: { cause: Cause; isOpen: boolean }): ReactNode {
  const [worst, ...others] = describeImpacts(cause.impacts, isOpen ? Infinity : undefined).map(sentence);
  if (!worst)
    return (
      <p className="hint">
        {isUnchecked(cause) ? "The effect is not known." : "No client is known to be affected."}
      </p>
    );
  return (
    <p>
      <span data-is-worst>{worst}</span> <span>{[...(isOpen ? others : []), cause.milder].join(" ")}</span>
    </p>
  );
}
