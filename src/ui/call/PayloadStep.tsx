import { type ReactNode, useMemo } from "react";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import type { Issue } from "../../engine/schema/issue.ts";
import { useResults } from "../compute/results.ts";
import { Editor } from "../editor/Editor.tsx";
import { type Marker, markerOf } from "../editor/types.ts";
import { typeCall } from "../state/calls.ts";
import { useSelection } from "../state/case-store.ts";
import type { Tone } from "../widgets/Tone.tsx";
import { IssueList, Step } from "./Step.tsx";

/** The props of `CallSteps` and `ResultSteps`. */
export interface StepsProps {
  /** Shown in place of the steps after the first. */
  instead?: ReactNode;
}

interface Props {
  title: string;
  label: string;
  /** Whether the source schema accepts the payload. Null if that cannot be decided; undefined until checked. */
  isValid: boolean | null | undefined;
  issues: Issue[] | undefined;
  /** The errors of a later step that rejected the payload. */
  rejected?: Issue[];
  completeFrom: JsonObject | undefined;
}

/** The first step, where a call or a result is typed. */
export function PayloadStep({ title, label, isValid, issues, rejected, completeFrom }: Props): ReactNode {
  const { tool, call } = useResults("tool", "call");
  const { payload, problem } = call;
  const noun = PAYLOAD_NOUNS[useSelection("direction").direction];
  const markers = useMemo((): Marker[] => {
    if (problem) return markerOf({ ...problem, severity: "error" });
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
  const validity = problem
    ? ({ tone: "error", status: "unreadable" } as const)
    : describeValidity(isValid, noun);
  return (
    <Step number={1} title={title} {...validity}>
      <div className="payload" data-testid="payload">
        <Editor
          compact
          label={label}
          language="json"
          value={payload ?? ""}
          documentKey={`${noun} ${tool?.name}`}
          markers={markers}
          completeFrom={completeFrom}
          onChange={(text) => tool && typeCall(tool.name, text)}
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

function describeValidity(isValid: Props["isValid"], noun: string): { tone: Tone; status: string } {
  if (isValid === undefined) return { tone: "waiting", status: "" };
  if (isValid === null) return { tone: "warning", status: "undecided" };
  return isValid
    ? { tone: "ok", status: `a valid ${noun}` }
    : { tone: "warning", status: `an invalid ${noun}` };
}
