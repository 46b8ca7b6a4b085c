import { type ReactNode, useMemo } from "react";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import { isResult, type PayloadVerdict, useResults } from "../compute/results.ts";
import { Editor } from "../editor/Editor.tsx";
import { type Marker, markerOf } from "../editor/types.ts";
import { useShownSchemas } from "../schema/stages.ts";
import { typeCall } from "../state/calls.ts";
import { useSelection } from "../state/case-store.ts";
import { Step, type StepContent } from "./Step.tsx";

/** The first step, where a call or a result is typed. */
export function PayloadStep(): ReactNode {
  const { tool, call } = useResults("tool", "call");
  const { payload, problem, result } = call;
  const { direction } = useSelection("direction");
  const [isCall, noun] = [direction === "input", PAYLOAD_NOUNS[direction]];
  const source = useShownSchemas()?.byStage.source ?? undefined;
  const completeFrom = useMemo(
    () => (isCall || !source ? source : { type: "object", properties: { structuredContent: source } }),
    [isCall, source],
  );
  const content = useMemo(() => result && validityOf(result, noun), [result, noun]);
  const markers = useMemo((): Marker[] => {
    if (problem) return markerOf({ ...problem, severity: "error" });
    const rejected = result && !isResult(result) ? result.rejection?.issues : [];
    return [
      ...(rejected ?? []).map((issue): Marker => ({ ...issue, severity: "error" })),
      ...(content?.issues ?? []).map(
        ({ path, message }): Marker => ({
          path,
          severity: "warning",
          message: `By the source schema, this ${message}.`,
        }),
      ),
    ];
  }, [problem, result, content]);
  const shown = problem ? ({ tone: "error", status: "unreadable" } as const) : content;
  return (
    <Step number={1} title={isCall ? "Model wrote" : "Handler returned"} {...shown}>
      <div className="payload" data-testid="payload">
        <Editor
          compact
          label={isCall ? "Call arguments" : "Result"}
          language="json"
          value={payload ?? ""}
          documentKey={`${noun} ${tool?.name}`}
          markers={markers}
          completeFrom={completeFrom}
          onChange={(text) => tool && typeCall(tool.name, text)}
        />
      </div>
      {problem && (
        <p className="step-note" role="alert" data-testid="error">
          {problem.message}
        </p>
      )}
    </Step>
  );
}

function validityOf(verdict: PayloadVerdict, noun: string): StepContent {
  const issues = isResult(verdict) ? verdict.returnedIssues : verdict.intendedIssues;
  const cause = verdict.subject.firing?.rule.cause;
  // A result that breaks the MCP protocol is invalid, whatever the output schema says.
  const isValid = isResult(verdict)
    ? issues.length === 0 && cause !== "malformed-result"
    : verdict.intendedValid;
  // A client may check more than the reference validator, which ignores `format`.
  if (isValid && cause === "result-mismatch") return { tone: "warning", status: "invalid for this client" };
  if (isValid) return { tone: "ok", status: `a valid ${noun}` };
  return { tone: "warning", status: isValid === null ? "undecided" : `an invalid ${noun}`, issues };
}
