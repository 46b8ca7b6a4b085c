import type { ReactNode } from "react";
import { describeIssue, type Issue } from "../../engine/schema/issue.ts";
import { Message, type Tone, ToneIcon } from "../widgets/feedback.tsx";
import { JsonBlock, type JsonContent } from "../widgets/JsonBlock.tsx";

export interface StepContent {
  tone: Tone;
  status: string;
  /** A sentence, for a step that has nothing else to show. */
  text?: string;
  /** An error in the words of the program that gave it. */
  error?: string;
  json?: JsonContent;
  /** Why the source schema rejects the value. */
  issues?: Issue[];
}

type Props = Partial<StepContent> & { number: number; title: string; children?: ReactNode };

const MAX_ISSUES = 2;

export function Step(props: Props): ReactNode {
  const { number, title, tone = "waiting", status, text, error, json, issues = [], children } = props;
  const more = issues.length > MAX_ISSUES ? `; and ${issues.length - MAX_ISSUES} more` : "";
  const note = `By the source schema, ${issues.slice(0, MAX_ISSUES).map(describeIssue).join("; ")}${more}.`;
  return (
    <div className="step" data-tone={tone} data-testid={`step-${number}`}>
      <div className="step-head">
        <h3>{title}</h3>
        <span className="step-status">
          <ToneIcon tone={tone} />
          {status}
        </span>
      </div>
      <section className="step-body" aria-label={title} tabIndex={children ? undefined : 0}>
        {children}
        {text && <Message as="p" className="step-text" text={text} />}
        {error && <pre className="rejection">{error}</pre>}
        {json && <JsonBlock {...json} label={title} tone={tone} />}
        {issues.length > 0 && <Message as="p" className="step-note" text={note} />}
      </section>
    </div>
  );
}
