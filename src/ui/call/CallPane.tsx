import { type ReactNode, Suspense, useMemo } from "react";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import {
  describeIssues,
  STEP_TITLES,
  type Step as StepContent,
  stepsOf,
} from "../../engine/pipeline/steps.ts";
import { isResult, toolAt, useResults } from "../compute/results.ts";
import { Editor } from "../editor/Editor.tsx";
import { type Marker, markerOf } from "../editor/types.ts";
import { lazy } from "../layout/lazy.tsx";
import { useShownSchemas } from "../schema/stages.ts";
import { typeCall } from "../state/calls.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { Button } from "../widgets/controls.tsx";
import { Message, ToneIcon } from "../widgets/feedback.tsx";
import { JsonBlock } from "../widgets/JsonBlock.tsx";
import { SamplePicker } from "./SamplePicker.tsx";

const AllClients = lazy(() => import("./AllClients.tsx"));

/** The pane that follows one call from the model to the handler, or one result back to the model. */
export function CallPane(): ReactNode {
  const { tools, tool, toolIndex } = useResults("tools", "tool", "toolIndex");
  const { call, analysis } = useResults("call", "analysis");
  const { direction, converter, showsAll } = useSelection("direction", "converter", "showsAll");
  const { result } = call;
  const outcome = result?.outcome;
  const [first, ...steps] = useMemo(
    () => (result ? stepsOf(result, result.subject.isServerReal) : []),
    [result],
  );
  if (!tool) return null;

  const [, ...titles] = STEP_TITLES[PAYLOAD_NOUNS[direction]].map((title) =>
    title === "Server" && converter !== "none" ? "zod" : title,
  );
  const turnAround = (): void =>
    setSelection({ ...toolAt(tools, toolIndex), direction: direction === "input" ? "output" : "input" });
  const toggleAll = (): void => setSelection({ showsAll: !showsAll });
  return (
    <section className="call" aria-label="Call" tabIndex={-1} data-holds-focus>
      <div className="toolbar">
        <h2>{direction === "input" ? "Try a call" : "Try a result"}</h2>
        <SamplePicker key={direction} tool={tool} />
        <Button label="Result" aria-pressed={direction === "output"} onClick={turnAround} />
        <Button label="All clients" aria-pressed={showsAll} onClick={toggleAll} />
      </div>
      <div
        className="steps"
        data-unconfirmed={outcome === "delivered" && !analysis.complete}
        data-refused={outcome === "rejected" || (direction === "output" && outcome === "blocked")}
      >
        <PayloadStep key={direction} step={first} />
        {!showsAll &&
          titles.map((title, index) => (
            <Step key={title} number={index + 2} title={title} {...steps[index]} />
          ))}
        <Suspense>{showsAll && <AllClients />}</Suspense>
      </div>
    </section>
  );
}

/** The first step, where a call or a result is typed. */
function PayloadStep({ step }: { step?: StepContent }): ReactNode {
  const { tool, call } = useResults("tool", "call");
  const { payload, problem, result } = call;
  const { direction } = useSelection("direction");
  const [isCall, noun] = [direction === "input", PAYLOAD_NOUNS[direction]];
  const source = useShownSchemas()?.byStage.source ?? undefined;
  const completeFrom = useMemo(
    () => (isCall || !source ? source : { type: "object", properties: { structuredContent: source } }),
    [isCall, source],
  );
  const markers = useMemo((): Marker[] => {
    if (problem) return markerOf({ ...problem, severity: "error" });
    const rejected = result && !isResult(result) ? result.rejection?.issues : [];
    return [
      ...(rejected ?? []).map((issue): Marker => ({ ...issue, severity: "error" })),
      ...(step?.issues ?? []).map(
        ({ path, message }): Marker => ({
          path,
          severity: "warning",
          message: `By the source schema, this ${message}.`,
        }),
      ),
    ];
  }, [problem, result, step]);
  const shown = problem ? ({ tone: "error", status: "unreadable" } as const) : step;
  return (
    <Step number={1} title={STEP_TITLES[noun][0]} {...shown}>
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

type Props = Partial<StepContent> & { number: number; title: string; children?: ReactNode };

function Step(props: Props): ReactNode {
  const { number, title, tone = "waiting", status, text, error, json, issues, children } = props;
  const note = describeIssues(issues);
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
        {json && !children && <JsonBlock {...json} label={title} tone={tone} />}
        {note && <Message as="p" className="step-note" text={note} />}
      </section>
    </div>
  );
}
