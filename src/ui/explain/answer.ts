import type { Case } from "../../case/case.ts";
import { caseOfError, withTools } from "../../case/minimal-case.ts";
import type { Explanation } from "../../engine/explain/types.ts";
import { pick } from "../../engine/json/value.ts";
import { explain } from "../../engine/run/explain.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { CatalogSummary, Setup } from "../../runtime/messages.ts";
import { background, readCatalogText } from "../compute/workers.ts";

/** The explanation of an error message, with the inputs that it was computed from. */
export interface Answer extends Explanation {
  catalog: CatalogSummary;
  setup: Setup;
  message: string;
}

function answerKey({ verdict, culprits }: Explanation): string {
  const locations = culprits.map(({ finding }) => pick(finding, ["tool", "schema", "pointer", "rule"]));
  return JSON.stringify([verdict, locations]);
}

/** Keeps only the tools that cause the error, unless that changes the answer (a message may cite a tool's index). */
export async function smallestCase(state: Case, answer: Answer): Promise<Case> {
  const names = new Set(answer.culprits.map(({ finding }) => finding.tool));
  const tools = answer.catalog.tools.filter(({ name }) => names.has(name));
  if (answer.meaning === null && names.size === 0)
    return caseOfError({ ...state, catalog: "", catalogName: "", omittedTools: 0 });
  if (tools.length > 0) {
    const smallest = caseOfError(withTools(state, tools.map(fromEntry), answer.catalog.tools.length));
    const read = await readCatalogText(smallest.catalog);
    const again =
      read.ok &&
      (await explain(background, { catalog: read.value, setup: answer.setup, message: state.error }));
    if (again && answerKey(again) === answerKey(answer)) return smallest;
  }
  return caseOfError(state);
}
