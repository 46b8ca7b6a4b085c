import { CLIENT_IDS, DEFAULT_CLIENTS } from "../src/engine/clients/ids.ts";
import { loadAllStages } from "../src/engine/clients/load.ts";
import { ROUTE_KINDS, ROUTES } from "../src/engine/clients/routes.ts";
import type { ClientRule } from "../src/engine/clients/rule.ts";
import { allRules, type LoadedStage } from "../src/engine/clients/stage.ts";

const DOCS = new URL("../docs/", import.meta.url);
export const CLIENT_DOCS = new URL("clients.md", DOCS);
const WRITTEN_BY = "written by scripts/generate-client-docs.ts. -->";
const MARKER = `<!-- The rest is ${WRITTEN_BY}`;

const PAGES: Record<LoadedStage["kind"], { file: string; title: string }> = {
  sdk: { file: "sdk.md", title: "The specification and the SDK clients" },
  agent: { file: "agents.md", title: "Agents" },
  framework: { file: "frameworks.md", title: "Frameworks" },
  provider: { file: "providers.md", title: "Model providers" },
};

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

/** A rule is described under the first stage that has it, and only named under the others. */
function stagePage(title: string, stages: LoadedStage[], described: Set<string>): string {
  // Links are numbered and listed at the end, since the formatter pads every row of a table to the longest.
  const urls: string[] = [];
  const numberOf = (url: string): number => urls.indexOf(url) + 1 || urls.push(url);
  const ruleRow = ({ id, summary = "", evidence }: ClientRule): string[] => [
    `\`${id}\``,
    summary,
    evidence.map(({ url, grade, versions }) => `[${grade}][${numberOf(url)}] (${versions})`).join("; "),
  ];
  const sections = stages.flatMap((stage) => {
    const shared = allRules(stage).filter(({ id }) => described.has(id));
    const own = allRules(stage).filter(({ id }) => !described.has(id));
    for (const { id } of own) described.add(id);
    return [
      `## ${stage.label} (\`${stage.id}\`)`,
      `${stage.about} Modelled: ${stage.version}.`,
      shared.length > 0 && `Shared with an earlier stage: ${shared.map(({ id }) => `\`${id}\``).join(", ")}.`,
      own.length > 0 && table(["Rule", "What happens", "Standing", "Evidence"], own.map(ruleRow)),
    ];
  });
  return [
    `# ${title}`,
    `<!-- This page is ${WRITTEN_BY}`,
    "[Clients](../clients.md) lists the routes that these stages are part of, and explains standing and evidence.",
    ...sections,
    urls.map((url, index) => `[${index + 1}]: ${url}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function routeTables(stages: LoadedStage[]): string[] {
  const links = new Map(stages.map(({ id, kind }) => [id, `[${id}](clients/${PAGES[kind].file})`]));
  return Object.entries(ROUTE_KINDS).flatMap(([kind, title]) => {
    const rows = CLIENT_IDS.filter((id) => ROUTES[id].kind === kind).map((id) => [
      `\`${id}\``,
      ROUTES[id].label,
      DEFAULT_CLIENTS.includes(id) ? "yes" : "no",
      ROUTES[id].stages.map((stage) => links.get(stage)).join(" → "),
    ]);
    return rows.length > 0 ? [`### ${title}`, table(["Id", "Client", "Default", "Stages"], rows)] : [];
  });
}

/** Every generated page. `overview` is the text of clients.md, which is kept up to its marker. */
export async function clientPages(overview: string): Promise<[file: URL, text: string][]> {
  const stages = await loadAllStages();
  const described = new Set<string>();
  const pages = Object.entries(PAGES).flatMap(([kind, { file, title }]): [URL, string][] => {
    const ofKind = stages.filter((stage) => stage.kind === kind);
    return ofKind.length > 0
      ? [[new URL(`clients/${file}`, DOCS), `${stagePage(title, ofKind, described)}\n`]]
      : [];
  });
  return [
    [CLIENT_DOCS, `${[overview.split(MARKER)[0] + MARKER, ...routeTables(stages)].join("\n\n")}\n`],
    ...pages,
  ];
}
