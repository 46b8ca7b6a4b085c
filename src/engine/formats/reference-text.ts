/** What `wiretype rules` and `wiretype clients` print. */
import { CAUSES } from "../causes/index.ts";
import { CLIENT_IDS, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { ROUTE_KINDS, ROUTES } from "../clients/routes.ts";
import { allRules, type Route } from "../clients/stage.ts";
import type { RuleEntry } from "../rules/rule.ts";

function columns(rows: readonly (readonly [string, string])[], indent = ""): string[] {
  const width = Math.max(...rows.map(([first]) => first.length)) + 2;
  return rows.map(([first, second]) => `${indent}${first.padEnd(width)}${second}`);
}

const page = (lines: string[]): string => `${lines.join("\n")}\n`;

export function ruleListText(rules: readonly RuleEntry[]): string {
  return page(columns(rules.map(({ id, title }) => [id, title])));
}

export function ruleText({ id, cause, title, summary, advice, clients, evidence }: RuleEntry): string {
  const rows: [string, string][] = [
    ["Cause", `${CAUSES[cause].title} (${cause})`],
    ["Change", advice],
    ["Clients", clients.join(", ") || "all"],
    ...evidence.map(({ grade, versions, url }): [string, string] => [
      "Evidence",
      `${grade}, ${versions}: ${url}`,
    ]),
  ];
  return page([`${id}: ${title}`, ...(summary ? [summary] : []), "", ...columns(rows, "  ")]);
}

export function clientListText(): string {
  const kinds = Object.entries(ROUTE_KINDS).flatMap(([kind, heading]) => {
    const ids = CLIENT_IDS.filter((id) => ROUTES[id].kind === kind);
    const rows = ids.map(
      (id) => [`${DEFAULT_CLIENTS.includes(id) ? "*" : " "} ${id}`, ROUTES[id].label] as const,
    );
    return [heading, ...columns(rows), ""];
  });
  return page([...kinds, "* is checked by default. `--client all` takes every one."]);
}

export function clientText({ id, stages }: Route): string {
  const usage = DEFAULT_CLIENTS.includes(id) ? "checked by default" : `checked with --client ${id}`;
  return page([
    `${ROUTES[id].label} (${id}), ${usage}`,
    ["server", ...stages.map(({ label }) => label), "model"].join(" → "),
    ...stages.flatMap((stage) => [
      "",
      `${stage.label}, ${stage.version}`,
      stage.about,
      ...columns(
        allRules(stage).map((rule) => [rule.id, rule.title]),
        "  ",
      ),
    ]),
  ]);
}
