import { CLIENT_IDS, CLIENT_LABELS, type ClientId, DEFAULT_CLIENTS } from "../src/engine/clients/ids.ts";
import { PROFILES } from "../src/engine/clients/profiles.ts";
import type { Rule } from "../src/engine/clients/rule.ts";

export const CLIENT_DOCS = new URL("../docs/clients.md", import.meta.url);
const MARKER = "<!-- The rest is written by scripts/generate-client-docs.ts. -->";

function row(...cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

/** Links are numbered and listed at the end, since the formatter pads every row of a table to the longest. */
const URLS = [
  ...new Set(
    Object.values(PROFILES).flatMap(({ rules }) =>
      rules.flatMap(({ evidence }) => evidence.map(({ url }) => url)),
    ),
  ),
];

function ruleRow({ id, summary, standing, evidence }: Rule): string {
  const links = evidence.map(
    ({ url, grade, versions }) => `[${grade}][${URLS.indexOf(url) + 1}] (${versions})`,
  );
  return row(`\`${id}\``, summary, standing, links.join("; "));
}

/** A rule is described under the first client that has it, and only named under the others. */
function section(client: ClientId, described: Set<Rule>): string {
  const { about, rules } = PROFILES[client];
  const shared = rules.filter((rule) => described.has(rule));
  const own = rules.filter((rule) => !described.has(rule));
  for (const rule of own) described.add(rule);
  const optIn = DEFAULT_CLIENTS.includes(client) ? "" : " It is checked only when chosen.";
  const table = [
    row("Rule", "What happens", "Standing", "Evidence"),
    row("---", "---", "---", "---"),
    ...own.map(ruleRow),
  ];
  return [
    `### ${CLIENT_LABELS[client]} (\`${client}\`)`,
    about + optIn,
    ...(shared.length > 0 ? [`From above: ${shared.map(({ id }) => `\`${id}\``).join(", ")}.`] : []),
    ...(own.length > 0 ? [table.join("\n")] : []),
  ].join("\n\n");
}

/** The page with all that follows its marker written anew. */
export function withCurrentTables(page: string): string {
  const described = new Set<Rule>();
  const sections = CLIENT_IDS.map((client) => section(client, described));
  const links = URLS.map((url, index) => `[${index + 1}]: ${url}`).join("\n");
  return `${[page.split(MARKER)[0] + MARKER, ...sections, links].join("\n\n")}\n`;
}
