import { type ReactNode, useMemo, useState } from "react";
import type { CallState } from "../compute/useCall.ts";
import { Editor } from "../editor/Editor.tsx";
import type { Marker } from "../editor/types.ts";
import { edit, withPayload } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Segments } from "../widgets/Segments.tsx";
import { AllClients } from "./AllClients.tsx";
import { SamplePicker } from "./SamplePicker.tsx";
import { IssueList, Step } from "./Step.tsx";
import { ClientStep, HandlerStep, ServerStep } from "./steps.tsx";

const MODES = [
  ["steps", "Step by step"],
  ["clients", "All clients"],
] as const;

/** One call, from the model to the handler. */
export function CallPane(): ReactNode {
  const { tool, call, inspection, state } = useWorkspace();
  const [mode, setMode] = useState<(typeof MODES)[number][0]>("steps");
  const { result, problem, payload } = call;
  const markers = useMemo(() => markersOf({ result, problem }), [result, problem]);
  if (!tool) return null;

  return (
    <section className="call" aria-label="Call">
      <div className="toolbar">
        <h2>
          Call <code>{tool.name}</code>
        </h2>
        <SamplePicker tool={tool} />
        <Segments label="Show the call" value={mode} options={MODES} onChange={setMode} />
      </div>
      <div className="steps" data-refused={result?.outcome === "rejected"}>
        <Step number={1} title="Model wrote" {...judgePayload(call)}>
          <div className="payload" data-testid="payload">
            <Editor
              compact
              label="Call arguments"
              language="json"
              value={payload ?? ""}
              documentKey={tool.name}
              markers={markers}
              completeFrom={inspection.value?.source}
              onChange={(text) => edit({ payloads: withPayload(tool.name, text) })}
            />
          </div>
          {problem ? (
            <p className="step-note" role="alert" data-testid="error">
              {problem.message}
            </p>
          ) : (
            <IssueList issues={result?.intendedIssues ?? []} />
          )}
        </Step>
        {mode === "clients" ? (
          <AllClients onChoose={() => setMode("steps")} />
        ) : (
          <>
            <ClientStep result={result} />
            <ServerStep result={result} usesZod={state.converter !== "none"} />
            <HandlerStep result={result} />
          </>
        )}
      </div>
    </section>
  );
}

function judgePayload({ result, problem }: CallState) {
  if (problem) return { tone: "error", status: "not JSON" } as const;
  if (!result) return { tone: "waiting", status: "" } as const;
  if (result.intendedValid === null) return { tone: "warning", status: "undecided" } as const;
  return result.intendedValid
    ? ({ tone: "ok", status: "a valid call" } as const)
    : ({ tone: "warning", status: "an invalid call" } as const);
}

function markersOf({ result, problem }: Pick<CallState, "result" | "problem">): Marker[] {
  if (problem)
    return problem.position
      ? [{ severity: "error", position: problem.position, message: problem.message }]
      : [];
  return [
    ...(result?.refusal?.issues ?? []).map((issue): Marker => ({ ...issue, severity: "error" })),
    ...(result?.intendedIssues ?? []).map(
      ({ path, message }): Marker => ({
        path,
        severity: "warning",
        message: `By the source schema, this ${message}.`,
      }),
    ),
  ];
}
