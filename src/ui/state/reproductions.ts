import { reproductionOf } from "../../engine/findings/reproduction.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { currentResults, indexOfTool, toolAt } from "../compute/results.ts";
import { printJson } from "../widgets/print-json.ts";
import type { PageSelection } from "./case-store.ts";
import { navigate } from "./history.ts";

export function indexOfFinding({ tool, toolIndex }: LocatedFinding): number {
  return toolIndex ?? indexOfTool(currentResults().tools, tool);
}

/** Shows a finding in the schema diff, with its example. What was typed is kept, and other problems are set aside. */
export function showFinding(finding: LocatedFinding, change: Partial<PageSelection> = {}): void {
  const { pointer, schema, step, rule, position, witness } = finding;
  const { tools } = currentResults();
  const { tool, client } = reproductionOf(tools, { kind: "finding", finding });
  // A finding about the list, or about a tool that was left out, has no schema to show.
  if (!tool) {
    const view = rule === "analysis/left-out" ? "own" : "catalog";
    navigate({ view, shownFinding: null, focus: { pointer: "", line: position?.line, by: "other" } });
    return;
  }
  navigate({
    ...toolAt(tools, tools.indexOf(tool)),
    // Keep the selected client if the finding holds for every client and has no example call.
    ...((finding.client || witness) && { client }),
    direction: schema,
    shownCall: witness && printJson(witness).text,
    shownFinding: { rule, pointer },
    stages: step === "client" ? ["source", "model"] : null,
    view: "schema",
    focus: { pointer, schema, by: "other" },
    ...change,
  });
}
