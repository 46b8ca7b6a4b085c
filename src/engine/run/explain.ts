import { CLIENT_IDS } from "../clients/ids.ts";
import { explanationOf } from "../explain/explanation.ts";
import { longNameSuspects } from "../explain/long-names.ts";
import { likeliest, suspectsAmong } from "../explain/suspects.ts";
import type { Explanation, Suspect } from "../explain/types.ts";
import { type CatalogTask, isAmong } from "./check.ts";
import { type Runner, sweep, type TaskPayload, type Watch } from "./runner.ts";

export interface ExplainRequest<C extends TaskPayload> extends CatalogTask<C> {
  /** As it was pasted. */
  message: string;
}

/** Traces an error message to the findings behind it, on any route. With no tools, it says what the message means. */
export async function explain<C extends TaskPayload>(
  runner: Runner<C>,
  { catalog, setup, message }: ExplainRequest<C>,
  watch: Watch<Suspect[]> = {},
): Promise<Explanation> {
  const names = catalog.tools.map(({ name }) => name);
  const complaint = await runner.run("readComplaint", { message, names }, watch.signal);
  const hasCatalog = names.length > 0 || (catalog.malformed?.length ?? 0) > 0;
  if (!hasCatalog || complaint.objections.length === 0 || complaint.foreignTool !== undefined) {
    return explanationOf(complaint, [], hasCatalog);
  }

  const only = complaint.tools.length > 0 ? complaint.tools : undefined;
  const unsearched: string[] = [];
  const suspectsIn = async (tool: C["tool"], toolIndex: number): Promise<Suspect[]> => {
    if (!isAmong(only, tool.name)) return [];
    const found = await runner.run("suspectsIn", { tool, setup, complaint }, watch.signal).catch(() => {
      unsearched.push(tool.name);
      return [];
    });
    return found.map((suspect) => ({ ...suspect, finding: { ...suspect.finding, toolIndex } }));
  };
  const ofTools = (await sweep(runner, catalog.tools, suspectsIn, watch)).flat();
  const whole = await runner.run(
    "checkWhole",
    { catalog, setup, clients: CLIENT_IDS, published: [] },
    watch.signal,
  );
  const suspects = [...ofTools, ...suspectsAmong(whole.findings, complaint)];
  const ranked = likeliest(suspects.length > 0 ? suspects : longNameSuspects(names, complaint), complaint);
  return explanationOf(complaint, ranked, hasCatalog, unsearched);
}
