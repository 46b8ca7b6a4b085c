import type { ReactNode } from "react";
import { isBreaking } from "../../engine/findings/review/release.ts";
import type { Finding } from "../../engine/findings/types.ts";
import {
  faultCauses,
  fixedLines,
  groupChanges,
  harmlessByTool,
  sectionsOf,
} from "../../engine/formats/review-summary.ts";
import { type Cause, groupCauses } from "../../engine/report/causes.ts";
import { count } from "../../engine/text.ts";
import { useRemembered } from "../state/memory.ts";
import { Message } from "../widgets/Message.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { type Tone, ToneIcon } from "../widgets/Tone.tsx";
import { ReviewRow } from "./ReviewRow.tsx";
import type { ShownReview } from "./report.ts";

/** The parts of a review, in the order of its pull request comment. */
export function ReviewSections({ report, summary, rowOf }: ShownReview): ReactNode {
  const { changes, faults } = sectionsOf(report);
  const causes = faultCauses(faults);
  const unreviewed = changes.filter(({ rule }) => rule === "analysis/stopped");
  const reviewed = changes.filter((finding) => !unreviewed.includes(finding));
  const harmless = harmlessByTool(summary.harmless, true);
  const fixedCauses = groupCauses(summary.fixed);
  const fixed = fixedLines(summary).map((line, index) => ({ line, cause: fixedCauses[index] as Cause }));

  const rows = (name: string, findings: Finding[]): ReactNode => (
    <Paged name={`review ${name}`} items={findings}>
      {(finding) => <ReviewRow {...rowOf(finding)} />}
    </Paged>
  );
  const oneByOne = (title: string, tone: Tone, findings: Finding[]): ReactNode => (
    <Section
      title={title}
      tone={tone}
      items={groupChanges(findings, false)}
      extent={count(findings.length, "place")}
    >
      {({ first, others, likewise }) => (
        <>
          <ReviewRow {...rowOf(first)} />
          {likewise && (
            <More name={`${title} ${first.tool} ${first.message}`} text={likewise}>
              {rows(first.message, others)}
            </More>
          )}
        </>
      )}
    </Section>
  );
  const byCause = (title: string, tone: Tone, some: Cause[]): ReactNode => (
    <Section title={title} tone={tone} items={some} extent={count(some.length, "cause")}>
      {({ id, message, advice, lead, proof, findings }) => {
        const shown = proof ?? lead;
        const others = findings.filter((index) => index !== shown).map((index) => faults[index] as Finding);
        return (
          <>
            <p className="review-cause">
              <strong>
                <Message text={message} />
              </strong>{" "}
              <Message text={advice} />
            </p>
            <ReviewRow {...rowOf(faults[shown] as Finding)} />
            {others.length > 0 && (
              <More name={id} text={count(others.length, "more finding")}>
                {rows(id, others)}
              </More>
            )}
          </>
        );
      }}
    </Section>
  );
  return (
    <>
      <div className="review-sections" data-testid="review-broke">
        {oneByOne("Could not be reviewed", "warning", unreviewed)}
        {byCause("New faults that break callers", "error", causes.breaking)}
        {oneByOne("Breaking changes", "error", reviewed.filter(isBreaking))}
        {oneByOne(
          "To look at",
          "warning",
          reviewed.filter((finding) => !isBreaking(finding)),
        )}
        {byCause(causes.breaking.length > 0 ? "Other new faults" : "New faults", "warning", causes.other)}
      </div>
      <div className="review-sections" data-testid="review-fixed">
        <Section title="Fixed" tone="ok" items={fixed} extent={count(fixed.length, "cause")}>
          {({ line, cause }) => (
            <More name={`fixed ${cause.id}`} text={line}>
              {rows(
                `fixed ${cause.id}`,
                cause.locations.map((index) => summary.fixed[index] as Finding),
              )}
            </More>
          )}
        </Section>
      </div>
      <div className="review-sections" data-testid="review-harmless">
        <Section
          title="Harmless changes"
          tone="neutral"
          items={harmless}
          extent={`in ${count(harmless.length, "tool")}`}
          isFolded
        >
          {([tool, messages]) => (
            <div className="grow">
              <strong className="pointer">{tool}</strong>
              {messages.map((message) => (
                <p key={message}>
                  <Message text={message} />
                </p>
              ))}
            </div>
          )}
        </Section>
      </div>
    </>
  );
}

interface SectionProps<T> {
  title: string;
  tone: Tone;
  items: T[];
  extent: string;
  isFolded?: boolean;
  children(item: T): ReactNode;
}

function Section<T>({ title, tone, items, extent, isFolded = false, children }: SectionProps<T>): ReactNode {
  const [isOpen, setOpen] = useRemembered(`review ${title}`, !isFolded);
  if (items.length === 0) return null;
  return (
    <details
      className="card"
      open={isOpen}
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}
    >
      <summary>
        <ToneIcon tone={tone} />
        <span className="card-title">{title}</span>
        <span className="hint">{extent}</span>
      </summary>
      <Paged name={`review ${title}`} items={items}>
        {children}
      </Paged>
    </details>
  );
}

function More({ name, text, children }: { name: string; text: string; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useRemembered(`review more ${name}`, false);
  return (
    <details
      className="review-more"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <Message text={text} />
      </summary>
      {children}
    </details>
  );
}
