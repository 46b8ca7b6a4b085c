import { type ReactNode, Suspense } from "react";
import { toolAt, useResults } from "../compute/results.ts";
import { lazy } from "../layout/lazy.tsx";
import { setSelection, useSelection } from "../state/case-store.ts";
import { Button } from "../widgets/controls.tsx";
import { PayloadStep } from "./PayloadStep.tsx";
import { SamplePicker } from "./SamplePicker.tsx";
import { Step } from "./Step.tsx";
import { stepsOf } from "./steps.ts";

const AllClients = lazy(() => import("./AllClients.tsx"));

/** The pane that follows one call from the model to the handler, or one result back to the model. */
export function CallPane(): ReactNode {
  const { tools, tool, toolIndex } = useResults("tools", "tool", "toolIndex");
  const { call, analysis } = useResults("call", "analysis");
  const { direction, converter, showsAll } = useSelection("direction", "converter", "showsAll");
  const outcome = call.result?.outcome;
  if (!tool) return null;

  const titles =
    direction === "input"
      ? ["Client sent", converter === "none" ? "Server" : "zod", "Handler got"]
      : ["Server sent", "Client", "Model got"];
  const turnAround = (): void =>
    setSelection({ ...toolAt(tools, toolIndex), direction: direction === "input" ? "output" : "input" });
  const toggleAll = (): void => setSelection({ showsAll: !showsAll });
  const steps = call.result && stepsOf(call.result);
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
        <PayloadStep key={direction} />
        {!showsAll &&
          titles.map((title, index) => (
            <Step key={title} number={index + 2} title={title} {...steps?.[index]} />
          ))}
        <Suspense>{showsAll && <AllClients />}</Suspense>
      </div>
    </section>
  );
}
