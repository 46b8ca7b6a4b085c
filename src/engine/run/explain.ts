import { CLIENT_IDS } from "../clients/ids.ts";
import { candidatesAmong, longNameCandidates, mostLikely } from "../explain/candidates.ts";
import { explanationOf } from "../explain/explanation.ts";
import type { Candidate, Explanation } from "../explain/types.ts";
import { groupBy, isAmong } from "../lists.ts";
import { type CatalogTask, checkList } from "./check.ts";
import { checkRecorded } from "./check-recorded.ts";
import { type Runner, sweep, type TaskPayload, type Watch } from "./runner.ts";

/** Searches for the findings behind an error message. With an empty catalog, only says what the message means. */
export async function explain<C extends TaskPayload>(
  runner: Runner<C>,
  { catalog, setup, message }: CatalogTask<C> & { message: string },
  watch: Watch<Candidate[]> = {},
): Promise<Explanation> {
  const names = catalog.tools.map(({ name }) => name);
  const hasGaps = (catalog.malformed?.length ?? 0) > 0;
  const parsed = await runner.run("parseError", { message, names, hasGaps }, watch.signal);
  const hasCatalog = names.length > 0 || hasGaps;
  if (!hasCatalog || (parsed.matches.length === 0 && !parsed.hints) || parsed.unknownTool !== undefined) {
    return explanationOf(parsed, [], hasCatalog);
  }

  const only = parsed.tools.length > 0 ? parsed.tools : undefined;
  const unsearched: string[] = [];
  const log = groupBy(catalog.exchanges ?? [], ({ tool }) => tool);
  const clients = [...new Set(parsed.matches.flatMap(({ by }) => by?.client ?? []))];
  const candidatesIn = async (tool: C["tool"], toolIndex: number): Promise<Candidate[]> => {
    if (!isAmong(only, tool.name)) return [];
    const recorded = await checkRecorded(
      runner,
      { tool, setup, clients },
      log.get(tool.name) ?? [],
      watch.signal,
    );
    const found = await runner
      .run("candidatesIn", { tool, setup, parsed, recorded }, watch.signal)
      .catch(() => {
        unsearched.push(tool.name);
        return [];
      });
    return found.map((candidate) => ({ ...candidate, finding: { ...candidate.finding, toolIndex } }));
  };
  const ofTools = (await sweep(runner, catalog.tools, candidatesIn, watch)).flat();
  const whole = await checkList(runner, { catalog, setup, clients: CLIENT_IDS }, watch.signal);
  const candidates = [...ofTools, ...candidatesAmong(whole.findings, parsed)];
  const ranked = mostLikely(candidates.length > 0 ? candidates : longNameCandidates(names, parsed), parsed);
  return explanationOf(parsed, ranked, hasCatalog, unsearched);
}
