// Checks client findings and "Fix all" against real catalogs and reports: npm run check:fixes -- DIR
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { replaceTools } from "../src/engine/catalog/edit.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { CLIENT_IDS, type ClientId, DEFAULT_CLIENTS } from "../src/engine/clients/ids.ts";
import { analyzeTool } from "../src/engine/findings/analyze-tool.ts";
import { isSameFinding } from "../src/engine/findings/identity.ts";
import type { Finding } from "../src/engine/findings/types.ts";
import { fixTool } from "../src/engine/fixes/index.ts";
import { isSameKind } from "../src/engine/fixes/trial.ts";
import { analyze } from "../src/engine/run/library.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { jsonFilesIn } from "./directory.ts";

interface Report {
  kind: string;
  client: string | null;
  pointer: string;
  catalog: unknown;
}

/** From the words in a report's `client` to our nearest profiles. */
const NEAREST: [words: RegExp, client: ClientId][] = [
  [/Claude Code|^$/, "claude-code"],
  [/Anthropic/, "anthropic"],
  [/OpenAI/, "openai"],
  [/Codex/, "codex"],
  [/gateway/, "gemini"],
];
const HEALTHY = ["everything.json", "filesystem.json", "memory.json"];

const [directory = "", ...named] = process.argv.slice(2);
const chosen = CLIENT_IDS.filter((id) => named.includes(id));
if (!existsSync(join(directory, "catalogs")) || chosen.length < named.length) {
  console.error("Usage: npm run check:fixes -- DIR [CLIENT]…, where DIR holds catalogs/ and reports/.");
  process.exit(2);
}
const options = { clients: chosen.length > 0 ? chosen : DEFAULT_CLIENTS };
const misses: string[] = [];
const isError = ({ severity }: Finding): boolean => severity === "error";

function filesIn(folder: string): [name: string, text: string][] {
  return jsonFilesIn(directory, folder).map((name) => [
    name,
    readFileSync(join(directory, folder, name), "utf8"),
  ]);
}

async function checkReports(): Promise<void> {
  let count = 0;
  for (const [name, text] of filesIn("reports")) {
    const report = JSON.parse(text) as Report;
    if (report.kind === "conversion") continue;
    count++;
    const clients = NEAREST.filter(([words]) => words.test(report.client ?? "")).map(([, client]) => client);
    if (clients.length === 0) misses.push(`${name}: no profile is near ${report.client}`);
    const { findings } = await analyze(readCatalog(JSON.stringify(report.catalog)), { clients });
    for (const client of clients) {
      if (findings.some((finding) => finding.client === client && finding.pointer === report.pointer))
        continue;
      misses.push(`${name}: no finding for ${client} at "${report.pointer}"`);
    }
  }
  console.log(`${count} encoding and rejection reports checked.`);
}

/** Gives the errors before and after, and the number of patches. */
async function checkCatalog(name: string, text: string): Promise<[number, number, number]> {
  const { tools } = readCatalog(text);
  const results = [];
  for (const tool of tools) results.push(await fixTool(tool, options));
  const written = readCatalog(
    replaceTools(text, new Map(results.map(({ tool }, index) => [index, tool]))),
  ).tools;

  const counts: [number, number, number] = [0, 0, 0];
  for (const [index, { applied, left }] of results.entries()) {
    const [tool, fixed] = [tools[index], written[index]] as [Tool, Tool];
    const miss = (what: string): number => misses.push(`${name}, ${tool.name}: ${what}`);
    const before = (await analyzeTool(tool, options)).findings;
    const after = applied.length > 0 ? (await analyzeTool(fixed, options)).findings : before;
    counts[0] += before.filter(isError).length;
    counts[1] += after.filter(isError).length;
    counts[2] += applied.length;
    if ([...before, ...after].some(({ rule }) => rule === "analysis/stopped"))
      miss("it could not be analysed");
    if (HEALTHY.includes(name) && chosen.length === 0 && before.some(isError))
      miss("a healthy tool has an error");

    for (const finding of after.filter(({ severity }) => severity !== "info")) {
      const at = `${finding.rule} at "${finding.pointer}"`;
      if (!left.some((entry) => isSameFinding(entry.finding, finding)))
        miss(`${at} is neither mended nor explained`);
      const errorsLike = (list: Finding[]): number =>
        list.filter((f) => isError(f) && isSameKind(f, finding)).length;
      if (isError(finding) && errorsLike(after) > errorsLike(before)) miss(`${at} is a new error`);
    }
    if (applied.length === 0) continue;
    const validators = [tool, fixed].map(({ inputSchema }) => createValidator(inputSchema));
    for (const sample of [...samplesFor(tool), ...samplesFor(fixed)]) {
      const [was, is] = validators.map((validate) => validate(sample.arguments).valid);
      if (was !== is) miss(`the sample "${sample.name}" went from ${was} to ${is}`);
    }
    if ((await fixTool(fixed, options)).applied.length > 0) miss("a second run changes it again");
  }
  return counts;
}

await checkReports();
for (const [name, text] of filesIn("catalogs")) {
  const [before, after, patches] = await checkCatalog(name, text);
  console.log(`${name}: ${patches} patches, errors ${before} before and ${after} after`);
}
for (const miss of misses) console.log(`MISS ${miss}`);
console.log(`${misses.length} misses.`);
process.exitCode = misses.length > 0 ? 1 : 0;
