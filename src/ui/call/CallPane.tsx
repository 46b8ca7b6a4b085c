import { type ReactNode, useMemo } from "react";
import type { CallState } from "../compute/results.ts";
import { useResults } from "../compute/results.ts";
import { Editor } from "../editor/Editor.tsx";
import type { Marker } from "../editor/types.ts";
import { typeCall } from "../state/calls.ts";
import { usePlace } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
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
  const { tool, call, inspection, analysis } = useResults("tool", "call", "inspection", "analysis");
  const { converter } = usePlace("converter");
  const [mode, setMode] = useRemembered<(typeof MODES)[number][0]>("call mode", "steps");
  const { result, problem, payload } = call;
  const markers = useMemo(() => markersOf({ result, problem }), [result, problem]);
  if (!tool) return null;

  return (
    <section className="call" aria-label="Call" tabIndex={-1} data-holds-focus>
      <div className="toolbar">
        <h2>
          Call <code>{tool.name}</code>
        </h2>
        <SamplePicker tool={tool} />
        <Segments label="Show the call" value={mode} options={MODES} onChange={setMode} />
      </div>
      <div
        className="steps"
        data-unconfirmed={result?.outcome === "delivered" && !analysis.complete}
        data-refused={result?.outcome === "rejected"}
      >
        <Step number={1} title="Model wrote" {...judgePayload(call)}>
          <div className="payload" data-testid="payload">
            <Editor
              compact
              label="Call arguments"
              language="json"
              value={payload ?? ""}
              documentKey={`call ${tool.name}`}
              markers={markers}
              completeFrom={inspection.value?.source}
              onChange={(text) => typeCall(tool.name, text)}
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
            <ServerStep result={result} usesZod={converter !== "none"} />
            <HandlerStep result={result} />
          </>
        )}
      </div>
    </section>
  );
}

function judgePayload({ result, problem }: CallState) {
  if (problem) return { tone: "error", status: "unreadable" } as const;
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
