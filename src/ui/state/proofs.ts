import type { Case } from "../../case/case.ts";
import { caseOfProof, converterOf } from "../../case/proof.ts";
import { type Proof, proofOf } from "../../engine/findings/proof.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { blockersOfCall, currentResults } from "../compute/results.ts";
import { isCatalogWide } from "../layout/scope.ts";
import { printJson } from "../widgets/print-json.ts";
import { caseOf, caseStore, openingOf, type Place } from "./case-store.ts";
import { go, show } from "./history.ts";
import { indexOfTool, toolAt } from "./navigation.ts";
import { notify } from "./notices.ts";

export function indexOfFinding({ tool, toolIndex }: LocatedFinding): number {
  return toolIndex ?? indexOfTool(currentResults().tools, tool);
}

export function proofOfFinding(finding: LocatedFinding): Proof<ToolEntry> {
  return proofOf(currentResults().tools, { kind: "finding", finding });
}

/** The smallest case for a reproduction, with the settings of `state`. */
export function smallestCase(state: Case, proof: Proof<ToolEntry>, call?: string): Case {
  const tool = proof.tool && fromEntry(proof.tool);
  const tools = proof.tools?.map((entry) => (tool && entry === proof.tool ? tool : fromEntry(entry))) ?? null;
  return caseOfProof(
    state,
    { ...proof, tool, tools },
    call ?? (proof.witness ? printJson(proof.witness).text : undefined),
  );
}

/**
 * Selects a reproduction's tool, client and example call, and keeps what was typed. If the open catalog would
 * give another outcome, it opens as a case of its own. Back returns from either.
 */
export function showProof(proof: Proof<ToolEntry>, change: Partial<Place> = {}): void {
  const { tools, analysis } = currentResults();
  const state = caseOf();
  const { tool, client, witness, outcome, schema: direction = state.direction } = proof;
  const converter = change.converter ?? converterOf(state, proof);
  const index = tool ? tools.indexOf(tool) : -1;
  const blocker = blockersOfCall(analysis, tool).find((each) => each.client === client);
  const isBlockedByOther = witness !== null && outcome !== "blocked" && blocker !== undefined;

  if (!tool || (index >= 0 && !isBlockedByOther)) {
    const shownCall = witness && printJson(witness).text;
    const view = isCatalogWide(state.view) ? "schema" : state.view;
    go({ ...(tool && toolAt(tools, index)), direction, client, converter, shownCall, view, ...change });
    return;
  }
  const { codeScope } = caseStore.getState();
  const open = openingOf(smallestCase({ ...state, converter }, proof), { codeScope });
  show({ ...open, place: { ...open.place, view: "schema", ...change } }, "new");
  const why = index < 0 ? "as the other catalog has it" : "without the tool that blocks it";
  const action = { label: "Back", run: () => history.back() };
  notify({ topic: "draft", tone: "done", message: `This is \`${tool.name}\` alone, ${why}.`, action });
}

/** Shows a finding at its location in the schema diff. */
export function showFinding(
  finding: LocatedFinding,
  proof = proofOfFinding(finding),
  change: Partial<Place> = {},
): void {
  const { pointer, schema, step } = finding;
  showProof(proof, {
    stages: step === "client" ? ["source", "model"] : null,
    view: "schema",
    focus: { pointer, schema, by: "other" },
    // Keep the selected client if the finding holds for every client and has no example call.
    ...(!finding.client && !finding.witness && { client: caseOf().client }),
    ...change,
  });
}
