import { ArrowRight } from "lucide-react";
import { type ComponentProps, createElement, type ReactNode } from "react";
import { rowOf } from "../../case/minimal-case.ts";
import type { ReviewFinding } from "../../engine/findings/review/types.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { witnessLabel } from "../../engine/formats/summary.ts";
import type { Cause } from "../../engine/report/causes.ts";
import type { ChangeGroup, ReviewReport } from "../../engine/report/review-report.ts";
import { count } from "../../engine/text.ts";
import { FindingRow, FindingText } from "../findings/FindingRow.tsx";
import { navigate } from "../state/history.ts";
import { useRemembered } from "../state/memory.ts";
import { Button } from "../widgets/controls.tsx";
import { Message, type Tone, ToneIcon } from "../widgets/feedback.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { exampleOf } from "./OpenRow.tsx";

const WORD_TAGS = { same: "span", removed: "del", added: "ins" };

/** The parts of a review, in the order of its pull request comment. */
export function ReviewSections({ report }: { report: ReviewReport }): ReactNode {
  const { sections, fixedCauses, descriptions, harmlessByTool } = report.review;
  const at = (index: number): ReviewFinding => report.findings[index] as ReviewFinding;
  const moreRows = (name: string, text: string, findings: ReviewFinding[]): ReactNode =>
    findings.length > 0 && (
      <Details name={`more ${name}`} className="review-more">
        <Message as="summary" text={text} />
        <Paged name={`review ${name}`} items={findings}>
          {(finding) => <ReviewRow finding={finding} />}
        </Paged>
      </Details>
    );
  const changeItem = ({ lead, others, likewise }: ChangeGroup): ReactNode => (
    <>
      <ReviewRow finding={at(lead)} />
      {isUnchecked(at(lead)) && <Message as="p" className="review-cause" text={at(lead).advice} />}
      {moreRows(`${at(lead).tool} ${at(lead).message}`, likewise, others.map(at))}
    </>
  );
  const causeItem = ({ id, message, advice, lead, proof, findings }: Cause): ReactNode => {
    const shown = proof ?? lead;
    const others = findings.filter((index) => index !== shown).map(at);
    return (
      <>
        <p className="review-cause">
          <Message as="strong" text={message} /> <Message text={advice} />
        </p>
        <ReviewRow finding={at(shown)} />
        {moreRows(id, count(others.length, "more finding"), others)}
      </>
    );
  };
  return (
    <>
      <div className="review-sections" data-testid="review-broke">
        {sections.map(({ title, isBreaking, causes, changes }) => (
          <Section
            key={title}
            title={title}
            tone={isBreaking ? "error" : "warning"}
            items={[...causes, ...changes]}
            extent={count(causes.length + changes.length, causes.length > 0 ? "cause" : "change")}
          >
            {(item) => ("likewise" in item ? changeItem(item) : causeItem(item))}
          </Section>
        ))}
      </div>
      <div className="review-sections" data-testid="review-fixed">
        <Section title="Fixed" tone="ok" items={fixedCauses} extent={count(fixedCauses.length, "cause")}>
          {({ text, findings }) => moreRows(`fixed ${text}`, text, findings)}
        </Section>
      </div>
      <div className="review-sections" data-testid="review-harmless">
        <Section
          title="Descriptions"
          tone="neutral"
          items={descriptions}
          extent={count(descriptions.length, "change")}
        >
          {({ tool, message, words = [] }) => (
            <div className="grow">
              <strong className="pointer">{tool}</strong>{" "}
              <Message as="span" className="hint" text={message} />
              <p className="word-diff">
                {words.map(({ text, kind }, key) => createElement(WORD_TAGS[kind ?? "same"], { key }, text))}
              </p>
            </div>
          )}
        </Section>
        <Section
          title="Harmless changes"
          tone="neutral"
          items={harmlessByTool}
          extent={`in ${count(harmlessByTool.length, "tool")}`}
          isCollapsed
        >
          {({ tool, messages }) => (
            <div className="grow">
              <strong className="pointer">{tool}</strong>
              {messages.map((message) => (
                <Message as="p" key={message} text={message} />
              ))}
            </div>
          )}
        </Section>
      </div>
    </>
  );
}

/** One finding, with its example call and that call's outcome before and after. */
function ReviewRow({ finding }: { finding: ReviewFinding }): ReactNode {
  // It is not a change, and its message may not go into a link as a row's does.
  if (finding.recorded) return <FindingRow finding={finding} />;
  const { before, after } = finding.row ?? {};
  const open = (): void => navigate({ reviewRow: rowOf(finding) });
  return (
    <>
      <FindingText finding={finding} onOpen={open} />
      <div className="actions">
        {before && after && before !== after && (
          <span className="outcome-change">
            {before} <ArrowRight aria-label="then" /> <strong>{after}</strong>
          </span>
        )}
        {finding.tool && <Button label="Show change" onClick={open} />}
      </div>
      {finding.witness && (
        <p className="witness">
          {witnessLabel(finding)}: <code>{JSON.stringify(exampleOf(finding))}</code>
        </p>
      )}
    </>
  );
}

interface SectionProps<T> {
  title: string;
  tone: Tone;
  items: T[];
  extent: string;
  isCollapsed?: boolean;
  children(item: T): ReactNode;
}

function Section<T>({ title, tone, items, extent, isCollapsed, children }: SectionProps<T>): ReactNode {
  if (items.length === 0) return null;
  return (
    <Details name={title} className="card" open={!isCollapsed}>
      <summary>
        <ToneIcon tone={tone} />
        <span className="card-title">{title}</span>
        <span className="hint">{extent}</span>
      </summary>
      <Paged name={`review ${title}`} items={items}>
        {children}
      </Paged>
    </Details>
  );
}

/** A `details` element that remembers under `name` whether it is open. */
function Details({ name, open = false, ...rest }: ComponentProps<"details"> & { name: string }): ReactNode {
  const [isOpen, setOpen] = useRemembered(`review ${name}`, open);
  return (
    <details
      {...rest}
      open={isOpen}
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}
    />
  );
}
