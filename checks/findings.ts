// Checks findings, samples and witnesses against real catalogs: npm run check:findings -- DIR [NAME]
import { healthyCatalogs, validSamples, witnessesReplay } from "./findings/catalogs.ts";
import { publicReports } from "./findings/reports.ts";
import { firstCatalog, measuredOutcomes, secondCatalog, sharedFindings } from "./findings/superdoc.ts";
import { type Check, Tally } from "./findings/tally.ts";

const CHECKS: Record<string, Check> = {
  measuredOutcomes,
  firstCatalog,
  secondCatalog,
  sharedFindings,
  publicReports,
  healthyCatalogs,
  validSamples,
  witnessesReplay,
};
const MOST_MISSES_SHOWN = 10;

const [sharedDir, only] = process.argv.slice(2);
if (!sharedDir || (only && !Object.hasOwn(CHECKS, only))) {
  console.error(`Usage: npm run check:findings -- DIR [${Object.keys(CHECKS).join("|")}]`);
  process.exit(2);
}

for (const [name, check] of Object.entries(CHECKS)) {
  if (only && name !== only) continue;
  const tally = new Tally();
  const remark = await check(sharedDir, tally);
  const { tried, misses } = tally;
  console.log(`${name}: ${tried - misses.length} of ${tried} hold${remark ? ` (${remark})` : ""}`);
  for (const miss of misses.slice(0, MOST_MISSES_SHOWN)) console.log(`  missed: ${miss}`);
  if (misses.length > 0 || tried === 0) process.exitCode = 1;
}
