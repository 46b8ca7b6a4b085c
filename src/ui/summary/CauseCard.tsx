import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { type Cause, clientsInWords, harmInWords } from "../../engine/findings/causes.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { SEVERITY_NOUNS, witnessLabel } from "../../engine/formats/summary.ts";
import { code, count, sentence, shorten } from "../../engine/text.ts";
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

/** One thing to change: whom it hurts, and beneath that one place, the remedy, and the rest folded. */
export function CauseCard({ cause, findings, isFirst }: Props): ReactNode {
  const name = `cause ${cause.id}`;
  const [isOpen, setOpen] = useRemembered(name, isFirst);
  const at = (index: number): LocatedFinding => findings[index] as LocatedFinding;
  const [lead, places, effects] = [at(cause.lead), cause.places.map(at), cause.effects.map(at)];
  const proof = cause.proof === null ? undefined : at(cause.proof);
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
              <Message text={extentOf(places)} />
            </span>
          </span>
        </button>
        <div className="cause-hurts">
          <Badge tone={cause.severity}>{SEVERITY_NOUNS[cause.severity]}</Badge>
          <Hurts cause={cause} isWhole={isOpen} />
        </div>
        <CauseActions cause={cause} lead={lead} proof={proof} isFirst={isFirst} />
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
            {proof?.witness && (
              <>
                <dt>Proof</dt>
                <dd>
                  {witnessLabel(proof)}:{" "}
                  <code>{shorten(JSON.stringify(proof.witness), LONGEST_WITNESS)}</code>
                </dd>
              </>
            )}
            <dt>Change</dt>
            <dd className="cause-advice">
              <Message text={cause.advice} />
            </dd>
          </dl>
          {rows("effect", effects)}
          {rows("place", places)}
        </div>
      )}
    </li>
  );
}

/** A closed card tells only the worst. */
function Hurts({ cause: { hurts }, isWhole }: { cause: Cause; isWhole: boolean }): ReactNode {
  if (hurts.length === 0) return <p className="hint">No client is known to be hurt.</p>;
  const only = hurts.length === 1 && hurts[0]?.clients.length === 1 ? "only " : "";
  return (
    <p>
      {hurts.slice(0, isWhole ? undefined : 1).map((hurt, index) => (
        <span key={index} data-is-worst={index === 0}>
          {sentence(
            `${harmInWords(hurt)} ${only}in ${clientsInWords(hurt.clients, isWhole ? Infinity : undefined) || "every client"}`,
          )}{" "}
        </span>
      ))}
    </p>
  );
}

function extentOf(places: LocatedFinding[]): string {
  const tools = new Set(places.map(({ tool }) => tool).filter(Boolean));
  const [tool] = tools;
  if (tool === undefined) return "";
  const where = `in ${tools.size > 1 ? count(tools.size, "tool") : code(tool)}`;
  return places.length > tools.size ? `at ${count(places.length, "place")} ${where}` : where;
}
