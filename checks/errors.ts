/** Scores `explain` on a folder of real messages with known answers. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type ErrorSample, scoreOf } from "../src/engine/explain/testing/score.ts";
import { explain, readCatalog } from "../src/index.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const directory = directoryArgument("npm run check:errors -- DIR");
const scores = { right: 0, missed: 0, wrong: 0 };
for (const name of jsonFilesIn(directory)) {
  const sample = JSON.parse(readFileSync(join(directory, name), "utf8")) as ErrorSample;
  const explanation = await explain(readCatalog(JSON.stringify(sample.catalog)), { error: sample.message });
  const score = scoreOf(explanation, sample);
  scores[score]++;
  const place = explanation.culprits[0]?.finding.pointer ?? "";
  if (score !== "right") console.log(`${score}: ${name}: ${explanation.verdict} ${place}`);
}
console.log(`${scores.right} right, ${scores.missed} with no answer, ${scores.wrong} wrong`);
process.exitCode = scores.right > 0 && scores.missed + scores.wrong === 0 ? 0 : 1;
