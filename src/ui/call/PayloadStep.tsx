import { type ReactNode, useMemo } from "react";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import type { Issue } from "../../engine/schema/issue.ts";
import { useResults } from "../compute/results.ts";
import { Editor } from "../editor/Editor.tsx";
import type { Marker } from "../editor/types.ts";
import { typeCall } from "../state/calls.ts";
import { useSelection } from "../state/case-store.ts";
import type { Tone } from "../widgets/Tone.tsx";
import { IssueList, Step } from "./Step.tsx";

/** What the steps of either direction take. */
export interface StepsProps {
  tool: string;
  /** Shown in place of the steps after the first. */
  instead?: ReactNode;
}

interface Props {
  tool: string;
  title: string;
  label: string;
  /** By the source schema: null where it cannot decide, undefined until it has been asked. */
  isValid: boolean | null | undefined;
  issues: Issue[] | undefined;
  /** What a later step rejected. */
  rejected?: Issue[];
  completeFrom: JsonObject | undefined;
}

/** The first step, where a call or a result is typed. */
export function PayloadStep({
  tool,
  title,
  label,
  isValid,
  issues,
  rejected,
  completeFrom,
}: Props): ReactNode {
  const { payload, problem } = useResults("call").call;
  const noun = PAYLOAD_NOUNS[useSelection("direction").direction];
  const markers = useMemo((): Marker[] => {
    if (problem)
      return problem.position
        ? [{ severity: "error", position: problem.position, message: problem.message }]
        : [];
    return [
      ...(rejected ?? []).map((issue): Marker => ({ ...issue, severity: "error" })),
      ...(issues ?? []).map(
        ({ path, message }): Marker => ({
          path,
          severity: "warning",
          message: `By the source schema, this ${message}.`,
        }),
      ),
    ];
  }, [problem, rejected, issues]);
  const judgement = problem ? ({ tone: "error", status: "unreadable" } as const) : judge(isValid, noun);
  return (
    <Step number={1} title={title} {...judgement}>
      <div className="payload" data-testid="payload">
        <Editor
          compact
          label={label}
          language="json"
          value={payload ?? ""}
          documentKey={`${noun} ${tool}`}
          markers={markers}
          completeFrom={completeFrom}
          onChange={(text) => typeCall(tool, text)}
        />
      </div>
      {problem ? (
        <p className="step-note" role="alert" data-testid="error">
          {problem.message}
        </p>
      ) : (
        <IssueList issues={issues ?? []} />
      )}
    </Step>
  );
}

function judge(isValid: Props["isValid"], noun: string): { tone: Tone; status: string } {
  if (isValid === undefined) return { tone: "waiting", status: "" };
  if (isValid === null) return { tone: "warning", status: "undecided" };
  return isValid
    ? { tone: "ok", status: `a valid ${noun}` }
    : { tone: "warning", status: `an invalid ${noun}` };
}
