// Usage: npm run check:review -- DIR
// A review must report each mutation of the catalogs' schemas that breaks callers and no other, and find no change
// between a catalog and its own snapshot.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { snapshotText } from "../src/engine/catalog/snapshot.ts";
import { misjudgements, mutantsOf } from "../src/engine/findings/review/testing/mutations.ts";
import { none } from "../src/engine/hosts/converters/none.ts";
import { review } from "../src/engine/run/review.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const SEED = 17;
/** Ajv compiles each mutant several times, which takes seconds for the largest tools. */
const MOST_CHARACTERS = 15_000;
const MUTANTS_OF_EACH_KIND = 2;

const folder = join(directoryArgument("npm run check:review -- DIR", "catalogs/"), "catalogs");
const setup = { converter: none };
const wrong: string[] = [];
let mutants = 0;

for (const file of jsonFilesIn(folder)) {
  const catalog = readCatalog(readFileSync(join(folder, file)));
  const before = { catalog: readCatalog(snapshotText(catalog)), setup };
  const { tools } = await review(inlineRunner, { before, after: { catalog, setup } });
  for (const { tool, status } of tools)
    if (status !== "same") wrong.push(`${file}: ${tool} is ${status} since its snapshot`);
  const small = catalog.tools.filter((tool) => JSON.stringify(tool).length <= MOST_CHARACTERS);
  for (const mutant of mutantsOf(small, MUTANTS_OF_EACH_KIND, SEED)) {
    wrong.push(...(await misjudgements(mutant)).map((line) => `${file}: ${line}`));
    mutants++;
  }
}
for (const line of wrong) console.log(line);
console.log(
  `${mutants} mutations, each in both directions, as arguments and as a result: ${wrong.length} wrong.`,
);
if (wrong.length > 0) process.exitCode = 1;
