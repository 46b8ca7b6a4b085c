import { typedFor } from "../../case/case.ts";
import { compareFindings } from "../../engine/findings/order.ts";
import { currentResults, waitForResults } from "../compute/results.ts";
import { isCatalogWide } from "../layout/scope.ts";
import { caseStore, currentSelection, type PageSelection, setSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { toolAt } from "../state/navigation.ts";
import { STORY_EXAMPLE } from "../story/examples.ts";
import { printJson } from "../widgets/print-json.ts";

/** The case in which the user last chose the client. */
let chosenIn: string | undefined;

export function chooseClient(client: PageSelection["client"]): void {
  chosenIn = caseStore.getState().caseId;
  setSelection({ client });
}

/** Selects a tool, on the call that shows its worst finding. A call that the user typed comes before that. */
export function openTool(index: number): void {
  const tool = toolAt(currentResults().tools, index);
  if (isCatalogWide(currentSelection().view)) navigate({ ...tool, view: "schema" });
  else setSelection(tool);
  const { work, selection } = caseStore.getState();
  if (
    selection.shownCall !== null ||
    typedFor(work, selection.direction, tool.tool ?? undefined) !== undefined
  )
    return;

  const hasMoved = (): boolean => caseStore.getState().work !== work || currentSelection() !== selection;
  void waitForResults(({ analysis }) => hasMoved() || analysis.byTool[index] !== undefined).then(
    () => hasMoved() || showWitness(index),
  );
}

function showWitness(index: number): void {
  const { caseId, opened, work, selection } = caseStore.getState();
  // The story, a link to a tool and the user's own choice each name the client that they mean.
  const keepsClient = chosenIn === caseId || opened.tool !== null || work.catalogName === STORY_EXAMPLE.file;
  const isAtHand = ({ client }: { client: string | null }): boolean =>
    (client ?? selection.client) === selection.client;
  const [worst] = (currentResults().analysis.byTool[index] ?? [])
    .filter(
      ({ witness, schema, severity }) => witness && schema === selection.direction && severity !== "info",
    )
    .filter((finding) => isAtHand(finding) || (!keepsClient && finding.severity === "error"))
    .sort(
      (a, b) =>
        Number(b.severity === "error") - Number(a.severity === "error") ||
        Number(isAtHand(b)) - Number(isAtHand(a)) ||
        compareFindings(a, b),
    );
  if (worst?.witness)
    setSelection({ client: worst.client ?? selection.client, shownCall: printJson(worst.witness).text });
}
