// Holds each public report to what its own members say: npm run check:field-reports -- DIR [--verbose]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { CLIENT_IDS, type ClientId } from "../src/engine/clients/ids.ts";
import type { JsonObject } from "../src/engine/json/value.ts";
import { analyze, simulate } from "../src/engine/run/library.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

interface FieldReport {
  kind: "rejection" | "result" | "call" | "conversion";
  profile: ClientId;
  serverName?: string;
  catalog: unknown;
  schema?: "output";
  /** Names a subschema, or one of its keywords. */
  pointer: string;
  result?: JsonObject;
  expect: string;
}

/** What Wiretype tells the reporter, for the report's route and at its place. */
async function toldOf(report: FieldReport): Promise<string[]> {
  const { kind, profile: client, serverName, schema = "input", pointer, result: returned } = report;
  if (!CLIENT_IDS.includes(client)) return [];
  const catalog = readCatalog(JSON.stringify(report.catalog));
  const isThere = (at: string): boolean => at === pointer || at === pointer.replace(/\/[^/]*$/, "");
  if (returned) {
    const tool = catalog.tools[0]?.name ?? "";
    const { result } = await simulate(catalog, { tool, client, serverName, result: returned });
    return result?.refusedBy && isThere(result.refusedBy.pointer)
      ? [`${result.message} ${result.advice}`]
      : [];
  }
  const { findings } = await analyze(catalog, { clients: [client], serverName });
  return findings
    .filter((finding) => finding.schema === schema && isThere(finding.pointer))
    .filter((finding) => kind !== "rejection" || (finding.client === client && finding.severity !== "info"))
    .filter(({ severity }) => severity === "error" || !report.expect.startsWith("An error"))
    .map(({ severity, message, advice }) => `${severity}: ${message} ${advice}`);
}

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
