/** What `wiretype rules` and `wiretype clients` print. */

import stringify from "json-stringify-pretty-compact";
import { CAUSES } from "../causes/index.ts";
import { CLIENT_IDS, clientLabel, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { ROUTE_KINDS, ROUTES } from "../clients/routes.ts";
import { allRules, type Route } from "../clients/stage.ts";
import { describeHarm } from "../report/impact.ts";
import type { Example } from "../rules/examples.ts";
import type { RuleEntry } from "../rules/rule.ts";
import { shorten } from "../text.ts";

function columns(rows: string[][], indent = ""): string[] {
  const width = Math.max(...rows.map(([first = ""]) => first.length)) + 2;
  return rows.map(([first = "", second]) => `${indent}${first.padEnd(width)}${second}`);
}

const page = (lines: string[]): string => `${lines.join("\n")}\n`;

export function ruleListText(rules: readonly RuleEntry[]): string {
  return page(columns(rules.map(({ id, title }) => [id, title])));
}

export function ruleText(rule: RuleEntry): string {
  const { id, cause, severity, harm, title, summary, advice, clients, evidence } = rule;
  const { flags, passes, ...shared } = rule.examples;
  const rows = [
    ["At worst", `${severity}, ${worstHarmOf(rule)}`],
    ["Cause", `${CAUSES[cause].title} (${cause})`],
    ["Change", advice],
    ["Clients", clients.join(", ") || "all"],
    ...evidence.map(({ grade, versions, url }) => ["Evidence", `${grade}, ${versions}: ${url}`]),
  ];
  const isHarmless = harm === "none" && clients.length > 0;
  return page([
    `${id}: ${title}`,
    ...(summary ? [summary] : []),
    "",
    ...columns(rows, "  "),
    ...exampleLines("Given", shared),
    ...exampleLines(isHarmless ? "Applies to" : "Flagged", flags),
    ...exampleLines(isHarmless ? "Does not apply to" : "Passes", passes),
  ]);
}

export function worstHarmOf(rule: RuleEntry): string {
  return rule.outdated ? "only older versions do this" : describeHarm(rule);
}

const EXAMPLE_LABELS: Record<keyof Example, string> = {
  before: "earlier release",
  tools: "tool",
  copies: "number of tools",
  text: "file",
  zod: "tool (z is zod 4, z3 is zod 3)",
  serverCode: "pasted server",
  converter: "converter",
  converterCode: "converter",
  call: "call",
  result: "result",
  error: "error message",
};

/** The example of a size limit is cut to this many lines. `--format json` has all of it. */
const MAX_LINES = 24;

/** A JSON replacer that shortens a long value and shows its size, which is what a size-limit example is about. */
function abbreviate(_key: string, value: unknown): unknown {
  if (typeof value === "string" && value.length > 50)
    return `${value.slice(0, 10)}… (${value.length} characters)`;
  if (Array.isArray(value) && value.length > 8) return [...value.slice(0, 3), `… (${value.length} items)`];
  const size = typeof value === "object" && value !== null ? Object.keys(value).length : 0;
  return size > 8
    ? { ...Object.fromEntries(Object.entries(value as object).slice(0, 3)), "…": `${size} members` }
    : value;
}

function exampleLines(heading: string, example: Example = {}): string[] {
  const lines = Object.entries(example).flatMap(([member, value]) =>
    [value].flat().flatMap((each) => {
      const text = typeof each === "string" ? each : stringify(each, { maxLength: 90, replacer: abbreviate });
      const all = `${EXAMPLE_LABELS[member as keyof Example]}: ${text}`.split("\n");
      return all.length > MAX_LINES ? [...all.slice(0, MAX_LINES), "…"] : all;
    }),
  );
  if (example.tools?.length === 0) lines.push("no tools");
  return lines.length > 0 ? ["", `${heading}:`, ...lines.map((line) => `  ${shorten(line, 116)}`)] : [];
}

export function clientListText(): string {
  const kinds = Object.entries(ROUTE_KINDS).flatMap(([kind, heading]) => {
    const ids = CLIENT_IDS.filter((id) => ROUTES[id].kind === kind);
    const rows = ids.map((id) => [`${DEFAULT_CLIENTS.includes(id) ? "*" : " "} ${id}`, ROUTES[id].label]);
    return [heading, ...columns(rows), ""];
  });
  return page([...kinds, "* is checked by default. `--client all` takes every one."]);
}

export function clientText({ id, stages }: Route): string {
  const usage = DEFAULT_CLIENTS.includes(id) ? "checked by default" : `checked with --client ${id}`;
  return page([
    `${clientLabel(id)} (${id}), ${usage}`,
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
