import type { ReactNode } from "react";
import { describeIssue, type Issue } from "../../engine/schema/issue.ts";
import { Message } from "../widgets/Message.tsx";
import { type Tone, ToneIcon } from "../widgets/Tone.tsx";

interface Props {
  number: number;
  title: string;
  tone: Tone;
  status: string;
  children?: ReactNode;
}

export function Step({ number, title, tone, status, children }: Props): ReactNode {
  return (
    <div className="step" data-tone={tone} data-testid={`step-${number}`}>
      <div className="step-head">
        <h3>{title}</h3>
        <span className="step-status">
          <ToneIcon tone={tone} />
          {status}
        </span>
      </div>
      <section className="step-body" aria-label={title} tabIndex={number === 1 ? undefined : 0}>
        {children}
      </section>
    </div>
  );
}

const MOST_ISSUES = 2;

/** What the source schema says against a value. */
export function IssueList({ issues }: { issues: Issue[] }): ReactNode {
  if (issues.length === 0) return null;
  const more = issues.length > MOST_ISSUES ? `; and ${issues.length - MOST_ISSUES} more` : "";
  return (
    <p className="step-note">
      <Message
        text={`By the source schema, ${issues.slice(0, MOST_ISSUES).map(describeIssue).join("; ")}${more}.`}
      />
    </p>
  );
}
