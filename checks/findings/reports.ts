import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../../src/engine/catalog/read.ts";
import type { ClientId } from "../../src/engine/clients/ids.ts";
import { analyze } from "../../src/engine/run/library.ts";
import { jsonFilesIn } from "../directory.ts";
import type { Check } from "./tally.ts";

interface Report {
  kind: "encoding" | "rejection" | "conversion";
  client: string | null;
  catalog: unknown;
  pointer: string;
}

/** The profiles that a report's client stands for. The first match wins. */
const PROFILES: [RegExp, ClientId[]][] = [
  [/Anthropic and OpenAI/, ["anthropic", "openai"]],
  [/Anthropic API/, ["anthropic", "claude-code"]],
  [/OpenAI/, ["openai"]],
  // A gateway that takes only a single `type`, as Gemini's `parameters` does.
  [/gateway/, ["gemini"]],
];
const OTHERWISE: ClientId[] = ["claude-code"];

export const publicReports: Check = async (sharedDir, tally) => {
  const directory = join(sharedDir, "reports");
  for (const file of jsonFilesIn(directory)) {
    const report = JSON.parse(readFileSync(join(directory, file), "utf8")) as Report;
    if (report.kind === "conversion") continue;
    const clients = PROFILES.find(([pattern]) => pattern.test(report.client ?? ""))?.[1] ?? OTHERWISE;
    const { findings } = await analyze(readCatalog(JSON.stringify(report.catalog)), { clients });
    for (const client of clients) {
      const isFound = findings.some(
        (finding) => finding.client === client && finding.pointer === report.pointer,
      );
      tally.expect(isFound, `${file} gives a finding for ${client} at "${report.pointer}"`);
    }
  }
  return undefined;
};
