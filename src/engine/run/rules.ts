/** The registry: every rule of every kind. It loads the whole engine, so import it lazily. */
import { CAUSE_EXAMPLES } from "../rules/common-examples.ts";
import "../explain/tool-candidates.ts";
import "../findings/catalog.ts";
import "../findings/recorded.ts";
import "../findings/review/review-tool.ts";
import "../findings/zod/index.ts";
import { adviceOf } from "../causes/index.ts";
import { describeRange } from "../clients/history.ts";
import { CLIENT_IDS, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { loadAllStages, stagesOf } from "../clients/load.ts";
import { rulesIn } from "../clients/stage.ts";
import { pick } from "../json/value.ts";
import { restsOnReports } from "../rules/evidence.ts";
import { DEFINED_RULES, type Rule, type RuleEntry, severityOf } from "../rules/rule.ts";

function entryOf(rule: Rule): RuleEntry {
  const { id, evidence = [], examples = CAUSE_EXAMPLES[rule.cause] } = rule;
  if (!examples) throw new TypeError(`The rule ${id} needs examples, because its cause has none.`);
  const own = pick(rule, ["id", "cause", "harm", "title", "summary", "versions", "isPast"]);
  return { ...own, severity: severityOf(rule), advice: adviceOf(rule), clients: [], evidence, examples };
}

/** A rule that rests on reports alone is never an error for a default client, so it needs another client to be one. */
function capForDefaults(entry: RuleEntry): RuleEntry {
  const { severity, evidence, clients } = entry;
  const isOnlyOfDefaults =
    clients.length > 0 && clients.every((id) => DEFAULT_CLIENTS.some((each) => each === id));
  return severity === "error" && isOnlyOfDefaults && restsOnReports(evidence)
    ? { ...entry, severity: "warning" }
    : entry;
}

/** All rules: first the client-independent ones by id, then each client's in the order that it applies them. */
export async function loadRules(): Promise<RuleEntry[]> {
  await loadAllStages();
  const own = [...DEFINED_RULES.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  const entries = new Map(own.map((rule) => [rule.id, entryOf(rule)]));
  for (const id of CLIENT_IDS) {
    for (const stage of stagesOf(id)) {
      for (const rule of rulesIn(stagesOf(id), stage)) {
        const range = describeRange(stage.label, rule.versions);
        const entry = entries.get(rule.id) ?? {
          ...entryOf(rule),
          ...(range && { range: `${stage.label} ${range}` }),
        };
        entries.set(rule.id, entry);
        if (!entry.clients.includes(id)) entry.clients.push(id);
      }
    }
  }
  return [...entries.values()].map(capForDefaults);
}
