import { ChevronRight, Crosshair, Play, Wand2 } from "lucide-react";
import type { ReactNode } from "react";
import { canFix } from "../../engine/causes/index.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { shownAdvice } from "../../engine/formats/summary.ts";
import type { Cause } from "../../engine/report/causes.ts";
import { describeImpacts } from "../../engine/report/impact.ts";
import { count, sentence } from "../../engine/text.ts";
import { FindingRow, FindingText } from "../findings/FindingRow.tsx";
import { useCanPatch, useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { chooseConverter, useSelection } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { showFinding } from "../state/reproductions.ts";
import { Button } from "../widgets/controls.tsx";
import { EvidenceList } from "../widgets/EvidenceList.tsx";
import { Badge, Message } from "../widgets/feedback.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { Fact } from "../widgets/Panel.tsx";
import { badgeOf } from "../widgets/Status.tsx";
import { Fold } from "./Fold.tsx";

interface Props {
  cause: Cause;
  /** The findings that the cause's indexes point into. */
  findings: LocatedFinding[];
  isFirst: boolean;
}

/** A cause and the clients that it affects. When open, it adds one location, an example and the advice. */
export function CauseCard({ cause, findings, isFirst }: Props): ReactNode {
  const name = `cause ${cause.key}`;
  const [isOpen, setOpen] = useRemembered(name, isFirst);
  const at = (index: number): LocatedFinding => findings[index] as LocatedFinding;
  const [lead, locations, effects] = [at(cause.lead), cause.locations.map(at), cause.effects.map(at)];
  const milder = locations.filter(({ severity }) => severity !== cause.severity).length;
  const { tone, badge } = badgeOf(cause);
  const rules = new Set(cause.findings.map((index) => at(index).rule));
  const rows = (what: string, items: LocatedFinding[], note = ""): ReactNode =>
    items.length > 0 && (
      <Fold name={`${name} ${what}`} title={count(items.length, what) + note}>
        <Paged name={`${name} ${what}`} items={items}>
          {(finding) => <FindingRow finding={finding} />}
        </Paged>
      </Fold>
    );
  return (
    <li className="cause" data-tone={tone} data-cause={cause.id} data-rules={[...rules].join(" ")}>
      <div className="cause-head">
        <button type="button" className="cause-title" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <ChevronRight aria-hidden />
          <span>
            <Message as="strong" text={cause.title} />{" "}
            <Message as="span" className="hint" text={cause.extent} />
          </span>
        </button>
        <div className="cause-impacts">
          <Badge tone={tone}>{badge}</Badge>
          <Impacts cause={cause} isOpen={isOpen} />
        </div>
        <CauseActions cause={cause} findings={findings} isFirst={isFirst} />
      </div>
      {isOpen && (
        <div className="cause-body">
          <dl className="facts">
            <Fact label="Where">
              <FindingText finding={lead} />
              <span className="rule-id">{lead.rule}</span>{" "}
              <EvidenceList evidence={lead.evidence.slice(0, 2)} />
            </Fact>
            <Advice finding={lead} />
          </dl>
          {rows("effect", effects)}
          {rows("location", locations, milder > 0 ? `, ${milder} of them with only a warning` : "")}
        </div>
      )}
    </li>
  );
}

/** What to do about a finding, with the before and after of a change that was tried. */
function Advice({ finding }: { finding: LocatedFinding }): ReactNode {
  const { label, text, change } = shownAdvice(finding);
  return (
    <Fact label={label}>
      <Message as="p" className="cause-advice" text={text} />
      {change && (
        <div className="advice-change" data-testid="advice-change">
          <span>Before</span> <del>{change.before}</del>
          <span>After</span> <ins>{change.after}</ins>
        </div>
      )}
    </Fact>
  );
}

/** The effects on clients. A closed card shows only the worst one. */
function Impacts({ cause, isOpen }: { cause: Cause; isOpen: boolean }): ReactNode {
  const [worst, ...others] = describeImpacts(cause.impacts, isOpen ? Infinity : undefined).map(sentence);
  const none = isUnchecked(cause) ? "It may hide other problems." : "No client is known to be affected.";
  if (!worst) return <p className="hint">{none}</p>;
  return (
    <p>
      <span data-is-worst>{worst}</span> <span>{[...(isOpen ? others : []), cause.milder].join(" ")}</span>
    </p>
  );
}

/** The buttons that show a cause's example and fix it. A converter's problem is fixed by changing the converter. */
function CauseActions({ cause, findings, isFirst }: Props): ReactNode {
  const shown = findings[cause.proof ?? cause.lead] as LocatedFinding;
  const { converter } = useSelection("converter");
  const isInCatalog = useIsWrittenInCatalog();
  const canPatch = useCanPatch();
  const isInConverter = findings[cause.lead]?.step === "conversion";
  const { safe, unsafe } = cause.fixes;
  // A check tries no patches for notes.
  const isUntried = cause.severity === "info" && !isInConverter && canFix(cause.id);
  return (
    <div className="actions">
      {(shown.tool || shown.position) && (
        <Button
          icon={shown.witness ? Play : Crosshair}
          label={shown.witness ? "Show example" : "Show where"}
          data-testid={shown.tool ? "show-example" : undefined}
          onClick={() => showFinding(shown)}
        />
      )}
      {isInConverter && isInCatalog && !["none", "faithful", "resilient"].includes(converter) && (
        <Button
          primary={isFirst}
          icon={Wand2}
          label="Try faithful"
          onClick={() => chooseConverter("faithful")}
        />
      )}
      {isInCatalog && (safe + unsafe > 0 || isUntried) && (
        <Button
          primary={isFirst && !isInConverter}
          icon={Wand2}
          label={isUntried ? "Look for a fix…" : "Fix…"}
          disabled={!canPatch}
          onClick={() => showDialog({ kind: "fix-all", cause: cause.id, unsafe: unsafe > 0 && safe === 0 })}
        />
      )}
    </div>
  );
}
