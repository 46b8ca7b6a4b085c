import type { ReactNode } from "react";
import { isClient } from "../../engine/clients/ids.ts";
import type { Certainty } from "../../engine/clients/types.ts";
import { isFromLog } from "../../engine/pipeline/steps.ts";
import { adviceLabel, adviceText } from "../../engine/report/advice.ts";
import { isResult, type PayloadVerdict } from "../compute/results.ts";
import { EvidenceList } from "../widgets/EvidenceList.tsx";
import { Message } from "../widgets/feedback.tsx";
import { Fact } from "../widgets/Panel.tsx";
import type { Statement } from "./outcome.ts";

const CLIENT_NOTES: Record<Certainty, string> = {
  observed: "Simulated. The real client was recorded doing this.",
  inferred: "Simulated. This follows from evidence, but was not seen itself.",
  unknown: "Simulated. There is no firm evidence on what the real client does with this.",
};
const REAL_SERVER = "Real zod and a real MCP SDK ran here. An error text is their own.";
const RECORDED_SERVER = "Your server gave this answer when the log was recorded.";
const PREDICTED_SERVER = "No server ran. The published schema checks in its place.";

/** How the verdict is known, and what to do about it. */
export default function Evidence(props: { verdict: PayloadVerdict; statement: Statement }): ReactNode {
  const { verdict, statement } = props;
  const { firing, isServerReal } = verdict.subject;
  const { finding } = statement;
  const rule = finding ?? firing?.rule;
  const advice = finding ? adviceText(finding) : isResult(verdict) ? verdict.advice : null;
  const simulated = isServerReal ? REAL_SERVER : PREDICTED_SERVER;
  return (
    <dl className="facts">
      {rule && (
        <Fact label="Rule">
          <Message text={rule.title} /> <span className="rule-id">{statement.rule}</span>{" "}
          <EvidenceList evidence={rule.evidence} />
        </Fact>
      )}
      <Fact label="Client" text={isClient(verdict.client) ? CLIENT_NOTES[verdict.certainty] : null} />
      <Fact label="Server" text={isFromLog(verdict) ? RECORDED_SERVER : simulated} />
      <Fact label={finding ? adviceLabel(finding) : "Advice (not tried)"} text={advice} />
    </dl>
  );
}
