import { typedFor } from "../../case/case.ts";
import { compareFindings } from "../../engine/findings/order.ts";
import { currentResults, resultsOnce } from "../compute/results.ts";
import { isCatalogWide } from "../layout/scope.ts";
import { caseStore, currentPlace, look, type Place } from "../state/case-store.ts";
import { go } from "../state/history.ts";
import { toolAt } from "../state/navigation.ts";
import { STORY_EXAMPLE } from "../story/examples.ts";
import { printJson } from "../widgets/print-json.ts";

/** The case in which the user last chose the client. */
let chosenIn: string | undefined;

export function chooseClient(client: Place["client"]): void {
  chosenIn = caseStore.getState().caseId;
  look({ client });
}

/** Selects a tool, on the call that shows its worst finding. A call that the user typed comes before that. */
export function openTool(index: number): void {
  const tool = toolAt(currentResults().tools, index);
  if (isCatalogWide(currentPlace().view)) go({ ...tool, view: "schema" });
  else look(tool);
  const { work, place } = caseStore.getState();
  if (place.shownCall !== null || typedFor(work, place.direction, tool.tool ?? undefined) !== undefined)
    return;

  const hasMoved = (): boolean => caseStore.getState().work !== work || currentPlace() !== place;
  void resultsOnce(({ analysis }) => hasMoved() || analysis.byTool[index] !== undefined).then(
    () => hasMoved() || showWitness(index),
  );
}

function showWitness(index: number): void {
  const { caseId, opened, work, place } = caseStore.getState();
  // The story, a link to a tool and the user's own choice each name the client that they mean.
  const keepsClient = chosenIn === caseId || opened.tool !== null || work.catalogName === STORY_EXAMPLE.file;
  const isAtHand = ({ client }: { client: string | null }): boolean =>
    (client ?? place.client) === place.client;
  const [worst] = (currentResults().analysis.byTool[index] ?? [])
    .filter(({ witness, schema, severity }) => witness && schema === place.direction && severity !== "info")
    .filter((finding) => isAtHand(finding) || (!keepsClient && finding.severity === "error"))
    .sort(
      (a, b) =>
        Number(b.severity === "error") - Number(a.severity === "error") ||
        Number(isAtHand(b)) - Number(isAtHand(a)) ||
        compareFindings(a, b),
    );
  if (worst?.witness)
    look({ client: worst.client ?? place.client, shownCall: printJson(worst.witness).text });
}
