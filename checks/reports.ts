/** Holds the default reports on real catalogs to what an author can read, and the causes to their findings. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { catalogCost } from "../src/engine/catalog/cost.ts";
import { DEFAULT_CLIENTS } from "../src/engine/clients/ids.ts";
import { formatReport } from "../src/engine/formats/index.ts";
import type { ReportFormat } from "../src/engine/formats/types.ts";
import { checkReport } from "../src/engine/report/check-report.ts";
import { analyze, readCatalog } from "../src/index.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const directory = directoryArgument("npm run check:reports -- DIR", "catalogs", "superdoc");
const misses: string[] = [];

for (const name of jsonFilesIn(directory, "catalogs")) {
  const catalog = readCatalog(readFileSync(join(directory, "catalogs", name)));
  const { findings, causes } = await analyze(catalog);
  const report = {
    wiretypeVersion: "",
    source: name,
    converter: "none",
    cost: catalogCost(catalog.tools),
    ...checkReport({ findings, clients: DEFAULT_CLIENTS, tools: catalog.tools }),
  };
  const print = (format: ReportFormat): string[] =>
    formatReport(format, report, { color: false, verbose: false }).trimEnd().split("\n");
  const [lines, annotations] = [
    print("text").length,
    print("github").filter((line) => line.startsWith("::")).length,
  ];
  const isHealthy = findings.every(({ severity }) => severity !== "error");
  console.log(
    `${name}: ${isHealthy ? "healthy" : "broken"}, ${findings.length} findings, ${causes.length} causes, ${lines} lines, ${annotations} annotations`,
  );

  if (lines > (isHealthy ? 25 : 60) || (isHealthy && annotations > 5))
    misses.push(`${name}: the report is too long`);
  const filed = causes.flatMap((cause) => cause.findings);
  if (filed.length !== findings.length || new Set(filed).size !== filed.length)
    misses.push(`${name}: a finding has no cause, or two`);
}

const [earliest = ""] = jsonFilesIn(directory, "superdoc")
  .filter((name) => name.startsWith("catalog"))
  .sort();
const { causes } = await analyze(readCatalog(readFileSync(join(directory, "superdoc", earliest))), {
  converter: "opaque",
});
const [first, ...others] = causes;
if (
  first?.id !== "type-lost" ||
  first.effects.length === 0 ||
  others.some(({ severity }) => severity === "error")
) {
  misses.push(`${earliest}: the lost type is not the one error, with its effects beneath it`);
}

for (const miss of misses) console.error(miss);
process.exitCode = misses.length > 0 ? 1 : 0;
