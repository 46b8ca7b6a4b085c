import { shallow } from "zustand/shallow";
import { typedFor } from "../../case/case.ts";
import { compareFindings } from "../../engine/findings/order.ts";
import { currentResults, toolAt, waitForResults } from "../compute/results.ts";
import { isCatalogWide } from "../layout/scope.ts";
import { caseStore, currentSelection, type PageSelection, setSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { STORY_EXAMPLE } from "../story/examples.ts";
import { printJson } from "../widgets/print-json.ts";

/** The id of the case in which the user last chose a client. */
let chosenIn: string | undefined;

export function chooseClient(client: PageSelection["client"]): void {
  chosenIn = caseStore.getState().caseId;
  setSelection({ client });
}

/** Selects a tool and shows the example of its worst finding, unless the user has typed a call or a result. */
export function openTool(index: number): void {
  const tool = { ...toolAt(currentResults().tools, index), shownFinding: null };
  if (isCatalogWide(currentSelection().view)) navigate({ ...tool, view: "schema" });
  else setSelection(tool);
  const { work, selection } = caseStore.getState();
  const typed = typedFor(work, selection.direction, tool.tool ?? undefined);
  if (selection.shownCall !== null || typed !== undefined) return;

  // The verdict moves the focus by itself.
  const hasChanged = (): boolean =>
    caseStore.getState().work !== work ||
    !shallow({ ...currentSelection(), focus: selection.focus }, selection);
  void waitForResults(({ analysis }) => hasChanged() || analysis.byTool[index] !== undefined).then(
    () => hasChanged() || showExampleCall(index),
  );
}

function showExampleCall(index: number): void {
  const { caseId, opened, work, selection } = caseStore.getState();
  // Keep a client that was set by the user, by a link to a tool or by the story.
  const keepsClient = chosenIn === caseId || opened.tool !== null || work.catalogName === STORY_EXAMPLE.file;
  const isForSelectedClient = ({ client }: { client: string | null }): boolean =>
    (client ?? selection.client) === selection.client;
  const isInView = ({ schema }: { schema: string }): boolean => schema === selection.direction;
  const [worst] = (currentResults().analysis.byTool[index] ?? [])
    .filter(
      ({ witness, schema, severity, tool }) =>
        witness && severity !== "info" && typedFor(work, schema, tool) === undefined,
    )
    .filter(
      (each) => isForSelectedClient(each) || (!keepsClient && (each.severity === "error" || each.recorded)),
    )
    .sort(
      (a, b) =>
        Number(b.severity === "error") - Number(a.severity === "error") ||
        Number(isInView(b)) - Number(isInView(a)) ||
        Number(isForSelectedClient(b)) - Number(isForSelectedClient(a)) ||
        compareFindings(a, b),
    );
  if (worst?.witness)
    setSelection({
      client: worst.client ?? selection.client,
      direction: worst.schema,
      shownCall: printJson(worst.witness).text,
    });
  else if (hasOnlyCalls(index)) setSelection({ direction: "input" });
}

/** True if a log has calls to the tool, but no result. A generated result would pass for what the tool did. */
function hasOnlyCalls(index: number): boolean {
  const { catalog, tools } = currentResults();
  const own = catalog.summary?.exchanges?.filter(({ tool }) => tool === tools[index]?.name) ?? [];
  return own.length > 0 && own.every(({ result }) => !result);
}
