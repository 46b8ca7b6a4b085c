import type { Tool } from "../catalog/types.ts";
import { groupBy } from "../lists.ts";
import { toolsNamed } from "../rules/examples.ts";
import { defineRule, type Rule } from "../rules/rule.ts";
import { code, codeList } from "../text.ts";
import { CONSEQUENCES, MAY_REJECT } from "./drafts.ts";
import { createFiring, infoOf } from "./firing.ts";
import { DEFAULT_SERVER_NAME } from "./ids.ts";
import type { ClientRule, LoadedStage, Route } from "./stage.ts";
import type { Blocker, Firing, ModelView, PublishedList } from "./types.ts";

/** True if the problem blocks the other tools too. */
export function blocksAllTools({ harm }: Firing): boolean {
  return harm === "server-lost" || harm === "request-refused";
}

/** True for a limit that only some models or endpoints have. It is reported, but blocks nothing. */
export function isUncertainLimit({ certainty }: Pick<Rule, "certainty">): boolean {
  return certainty === "unknown";
}

/** The problem, if any, by which this tool blocks its whole server or request. */
export function blockersOf(toolName: string, { client, blockedBy }: ModelView): Blocker[] {
  return blockedBy && blocksAllTools(blockedBy) ? [{ client, tool: toolName, firing: blockedBy }] : [];
}

/** The problems that only the whole list shows: names that collide, and limits on a request. */
export function catalogBlockers(
  route: Route,
  list: PublishedList,
  serverName = DEFAULT_SERVER_NAME,
): Blocker[] {
  const withholding = route.stages.flatMap(({ rules }) => rules.filter(({ withholds }) => withholds));
  const published = list.tools.filter((tool) => !withholding.some((rule) => rule.withholds?.(tool)));
  const problems: Blocker[] = [];
  let tools = published;
  for (const stage of route.stages) {
    const before = tools;
    let naming: ClientRule | undefined;
    for (const rule of stage.rules) {
      const { name: rename } = rule;
      if (rename) tools = tools.map((tool) => ({ ...tool, name: rename(tool.name, serverName) }));
      if (rename) naming = rule;
      for (const { tool, cause } of rule.list?.(list) ?? []) {
        const clause = `${CONSEQUENCES["server-lost"]}, because ${cause}`;
        problems.push({ client: route.id, tool, firing: createFiring(stage, rule, clause) });
      }
      const cause = rule.catalog?.(tools);
      if (cause === undefined) continue;
      const verb = isUncertainLimit(rule) ? MAY_REJECT : CONSEQUENCES["request-refused"];
      const firing = createFiring(stage, rule, `${verb}, because ${cause}`);
      problems.push({ client: route.id, tool: null, firing });
    }
    if (!naming || stage.collision === "made-unique") continue;
    for (const [name, indices] of collisions(before, tools)) {
      const names = indices.map((index) => (published[index] as Tool).name);
      const firing = collisionFiring(stage, naming, name, names);
      // Unless the first is known to be kept, assume that the tool which is registered last gets the name.
      for (const tool of stage.collision === "first-kept" ? names.slice(1) : names.slice(0, -1))
        problems.push({ client: route.id, tool, together: names, firing });
    }
  }
  return problems;
}

/** The indices of the tools whose names became equal through a renaming, by their new name. */
function collisions(before: Tool[], after: Tool[]): [name: string, indices: number[]][] {
  // Tools that already shared a name count once.
  const distinct = new Map(before.map(({ name }, index) => [name, index]));
  const byName = groupBy([...distinct.values()], (index) => (after[index] as Tool).name);
  return [...byName].filter(([, indices]) => indices.length > 1);
}

const nameCollision = defineRule({
  id: "client/name-collision",
  cause: "duplicate-name",
  harm: "request-refused",
  title: "Tools end up with one name",
  summary:
    "Names that differ only in what a client cuts off or rewrites become the same. A call can then reach only one of the tools, and some clients reject the request.",
  advice: "Rename the tools, so that they differ early in the name and in more than punctuation.",
  examples: { flags: toolsNamed("user.get", "user_get"), passes: toolsNamed("user.get", "user.list") },
});

function collisionFiring(stage: LoadedStage, naming: ClientRule, name: string, all: string[]): Firing {
  const { evidence, certainty } = infoOf(naming);
  const rule = { ...infoOf(nameCollision), evidence, certainty };
  const clause = `names ${codeList(all)} alike, as ${code(name)}`;
  if (stage.collision === "request-refused")
    return createFiring(stage, rule, `${clause}, and so rejects the whole request`);
  const effect = `a call can reach only ${stage.collision === "first-kept" ? "the first" : "one"} of them`;
  return createFiring(stage, rule, `${clause}, so ${effect}`, { harm: "tool-lost" });
}

/** The sent names of a whole list, with the numbers that the client adds where an earlier tool has the name. */
export function numberNames({ stages }: Route, names: readonly string[]): string[] {
  const numbered = stages.find((stage) => stage.numbered)?.numbered;
  const counts = new Map<string, number>();
  return names.map((name) => {
    const ordinal = (counts.get(name) ?? 0) + 1;
    counts.set(name, ordinal);
    return (ordinal > 1 && numbered?.(name, ordinal)) || name;
  });
}
