/** Usage: npm run check:catalogs -- DIR, where DIR/catalogs holds real catalogs and their SOURCES.md. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { CLIENT_IDS } from "../src/engine/clients/ids.ts";
import { messageOf } from "../src/engine/errors.ts";
import { analyze } from "../src/engine/run/library.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const shared = directoryArgument("npm run check:catalogs -- DIR", "catalogs/");

const folder = join(shared, "catalogs");
const rows = readFileSync(join(folder, "SOURCES.md"), "utf8")
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim()));
const toolsColumn = rows.find((cells) => cells.includes("tools"))?.indexOf("tools") ?? -1;
const files = jsonFilesIn(folder);
const misses: string[] = [];
let tools = 0;

async function checkFile(file: string): Promise<void> {
  const catalog = readCatalog(readFileSync(join(folder, file)));
  const expected = Number(rows.find((cells) => cells[1] === file)?.[toolsColumn]);
  if (catalog.tools.length !== expected)
    misses.push(`${file}: ${catalog.tools.length} tools, not ${expected}`);
  tools += catalog.tools.length;
  // The other converters get their turn where the witnesses are replayed.
  const { findings } = await analyze(catalog, { clients: CLIENT_IDS });
  // The engine turns a crash within one tool into this finding.
  const crashes = findings.filter(({ rule }) => rule === "analysis/stopped");
  misses.push(...crashes.map(({ tool, message }) => `${file}, ${tool}: ${message}`));
}

for (const file of files) await checkFile(file).catch((error) => misses.push(`${file}: ${messageOf(error)}`));

for (const miss of misses) console.log(miss);
console.log(
  `${files.length} catalogs, ${tools} tools, ${CLIENT_IDS.length} clients: ${misses.length} misses.`,
);
process.exitCode = misses.length > 0 || files.length === 0 ? 1 : 0;
