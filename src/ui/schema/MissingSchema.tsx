import type { ReactNode } from "react";
import { useResults } from "../compute/results.ts";
import { converterLabel } from "../header/converters.ts";
import { useSelection } from "../state/case-store.ts";
import { Empty } from "../widgets/feedback.tsx";
import { useShownSchemas } from "./stages.ts";

/** Says why there are not two schemas to compare. */
export function MissingSchema(): ReactNode {
  const { inspection, tool, setup } = useResults("inspection", "tool", "setup");
  const { converter, direction } = useSelection("converter", "direction");
  const { view } = inspection.value ?? {};
  const { failure, byStage } = useShownSchemas() ?? {};
  if (!setup) return <Empty title="Nothing to compare until the code has run" />;
  if (!tool) return <Empty title="No tool to show" />;
  if (byStage && !byStage.source) {
    const hint = "Its results are checked only for the shape that the protocol asks of them.";
    return <Empty title="This tool has no output schema" hint={hint} />;
  }
  if (inspection.error) return <Empty tone="error" title="Not checked" error={inspection.error} />;
  if (failure) {
    const subject = direction === "input" ? "tool" : "output schema";
    const [title, hint] = failure.failsList
      ? ["The server lists no tools", "The Summary still has each tool's own problems."]
      : [
          `${converterLabel(converter)} cannot convert this ${subject}`,
          "The other tools are checked as usual.",
        ];
    return <Empty tone="error" title={title} error={failure.message} hint={hint} />;
  }
  if (!view) return null;
  // The verdict says why.
  const stop = view.stages.find(({ id }) => id === view.blockedBy?.stage);
  const hint = stop ? `It stops at ${stop.label}.` : "No client sends an output schema to its provider.";
  return <Empty title="The schema does not get this far" hint={hint} />;
}
