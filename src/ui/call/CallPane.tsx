import { type ReactNode, Suspense } from "react";
import { useResults } from "../compute/results.ts";
import { lazy } from "../layout/lazy.tsx";
import { setSelection, useSelection } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { toolAt } from "../state/navigation.ts";
import { Segments } from "../widgets/inputs.tsx";
import { CallSteps } from "./CallSteps.tsx";
import { SamplePicker } from "./SamplePicker.tsx";

const ResultSteps = lazy(() => import("./ResultSteps.tsx"));
const AllClients = lazy(() => import("./AllClients.tsx"));

const DIRECTIONS = [
  ["input", "Arguments"],
  ["output", "Result"],
] as const;

const MODES = [
  ["steps", "Step by step"],
  ["clients", "All clients"],
] as const;

/** The pane that follows one call from the model to the handler, or one result back to the model. */
export function CallPane(): ReactNode {
  const { tools, tool, toolIndex } = useResults("tools", "tool", "toolIndex");
  const { call, analysis } = useResults("call", "analysis");
  const { direction } = useSelection("direction");
  const [mode, setMode] = useRemembered<(typeof MODES)[number][0]>("call mode", "steps");
  const outcome = call.result?.outcome;
  if (!tool) return null;

  const Steps = direction === "input" ? CallSteps : ResultSteps;
  const allClients = (
    <Suspense>
      <AllClients onChoose={() => setMode("steps")} />
    </Suspense>
  );
  return (
    <section className="call" aria-label="Call" tabIndex={-1} data-holds-focus>
      <div className="toolbar">
        <h2>
          Call <code>{tool.name}</code>
        </h2>
        <Segments
          label="Direction"
          value={direction}
          options={DIRECTIONS}
          onChange={(chosen) => setSelection({ ...toolAt(tools, toolIndex), direction: chosen })}
        />
        <SamplePicker key={direction} tool={tool} />
        <Segments label="Show the call" value={mode} options={MODES} onChange={setMode} />
      </div>
      <div
        className="steps"
        data-direction={direction}
        data-unconfirmed={outcome === "delivered" && !analysis.complete}
        data-refused={outcome === "rejected" || (direction === "output" && outcome === "blocked")}
      >
        <Suspense>
          <Steps instead={mode === "clients" ? allClients : undefined} />
        </Suspense>
      </div>
    </section>
  );
}
