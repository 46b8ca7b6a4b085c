import type { CauseId } from "../causes/index.ts";
import { CLIENT_IDS, type ClientId } from "../clients/ids.ts";
import { loadRoute } from "../clients/load.ts";
import { allRules } from "../clients/stage.ts";
import type { Evidence } from "../clients/types.ts";
import { RULES } from "./rules.ts";

/** What there is to look up about a rule, be it ours or a stage's. */
export interface RuleEntry {
  id: string;
  cause: CauseId;
  title: string;
  summary?: string;
  advice: string;
  /** The routes on which it applies. Empty for all. */
  clients: ClientId[];
  evidence: Evidence[];
}

export async function loadRuleBook(): Promise<RuleEntry[]> {
  const entries = new Map<string, RuleEntry>();
  for (const [id, { cause, title, advice }] of Object.entries(RULES)) {
    entries.set(id, { id, cause, title, advice, clients: [], evidence: [] });
  }
  for (const route of await Promise.all(CLIENT_IDS.map(loadRoute))) {
    for (const { id, cause, title, summary, advice, evidence } of route.stages.flatMap(allRules)) {
      const entry = entries.get(id) ?? { id, cause, title, summary, advice, clients: [], evidence };
      entries.set(id, entry);
      if (!entry.clients.includes(route.id)) entry.clients.push(route.id);
    }
  }
  return [...entries.values()];
}
