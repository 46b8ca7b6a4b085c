// Holds each public report to what its own members say: npm run check:field-reports -- DIR [--verbose]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type FieldReport, toldOf } from "../src/engine/run/testing/field-report.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const folder = join(
  directoryArgument("npm run check:field-reports -- DIR", "field-reports"),
  "field-reports",
);
const files = jsonFilesIn(folder);
let answered = 0;
for (const file of files) {
  const report = JSON.parse(readFileSync(join(folder, file), "utf8")) as FieldReport;
  const told = await toldOf(report);
  if (told.length > 0) answered++;
  else console.log(`MISS ${file}: ${report.expect}`);
  // Whether the words say what is expected is for a reader to judge.
  if (process.argv.includes("--verbose")) console.log([`${file}: ${report.expect}`, ...told].join("\n  "));
}
console.log(`${answered} of ${files.length} field reports get a finding or a refusal at their place.`);
process.exitCode = files.length > 0 && answered === files.length ? 0 : 1;
