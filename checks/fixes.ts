// Checks `fix` against real catalogs: npm run check:fixes -- DIR
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { replaceTools } from "../src/engine/catalog/edit.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { CLIENT_IDS } from "../src/engine/clients/ids.ts";
import { analyzeTool } from "../src/engine/findings/analyze-tool.ts";
import { isSameFinding, kindOf } from "../src/engine/findings/identity.ts";
import type { AnalyzeOptions, Finding } from "../src/engine/findings/types.ts";
import { fixTool } from "../src/engine/fixes/index.ts";
import { clientsOf } from "../src/engine/run/whole.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { jsonFilesIn } from "./directory.ts";

const HEALTHY = ["everything.json", "filesystem.json", "memory.json"];

const [directory = "", ...named] = process.argv.slice(2);
const chosen = CLIENT_IDS.filter((id) => named.includes(id) || named.includes("all"));
if (!existsSync(join(directory, "catalogs")) || chosen.length < named.length) {
  console.error("Usage: npm run check:fixes -- DIR [CLIENT]…, where DIR holds catalogs/.");
  process.exit(2);
}
const optionsFor = (tool: Tool): AnalyzeOptions => ({
  clients: clientsOf(tool, chosen.length > 0 ? chosen : undefined),
});
const misses: string[] = [];
const isError = ({ severity }: Finding): boolean => severity === "error";

function filesIn(folder: string): [name: string, text: string][] {
  return jsonFilesIn(directory, folder).map((name) => [
    name,
    readFileSync(join(directory, folder, name), "utf8"),
  ]);
}

/** Gives the errors before and after, and the number of patches. */
async function checkCatalog(name: string, text: string): Promise<[number, number, number]> {
  const { tools } = readCatalog(text);
  const results = [];
  for (const tool of tools) results.push(await fixTool(tool, optionsFor(tool)));
  const written = readCatalog(
    replaceTools(text, new Map(results.map(({ tool }, index) => [index, tool]))),
  ).tools;

  const counts: [number, number, number] = [0, 0, 0];
  for (const [index, { applied, left }] of results.entries()) {
    const [tool, fixed] = [tools[index], written[index]] as [Tool, Tool];
    const options = optionsFor(tool);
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
        list.filter((f) => isError(f) && kindOf(f) === kindOf(finding)).length;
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

for (const [name, text] of filesIn("catalogs")) {
  const [before, after, patches] = await checkCatalog(name, text);
  console.log(`${name}: ${patches} patches, errors ${before} before and ${after} after`);
}
for (const miss of misses) console.log(`MISS ${miss}`);
console.log(`${misses.length} misses.`);
process.exitCode = misses.length > 0 ? 1 : 0;
