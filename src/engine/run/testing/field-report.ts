import { readCatalog } from "../../catalog/read.ts";
import type { ClientId } from "../../clients/ids.ts";
import { chosenClient } from "../../findings/identity.ts";
import type { JsonObject } from "../../json/value.ts";
import { analyze, simulate } from "../library.ts";

/** A public bug report, reduced to a small catalog. Its answer is model-labelled. */
export interface FieldReport {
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
export async function toldOf(report: FieldReport): Promise<string[]> {
  const { kind, profile: client, serverName, schema = "input", pointer, result: returned } = report;
  const catalog = readCatalog(JSON.stringify(report.catalog));
  const isThere = (at: string): boolean => at === pointer || at === pointer.replace(/\/[^/]*$/, "");
  if (returned) {
    const tool = catalog.tools[0]?.name ?? "";
    const { result } = await simulate(catalog, { tool, client, serverName, result: returned });
    return result?.rejectedBy && isThere(result.rejectedBy.pointer)
      ? [`${result.message} ${result.advice}`]
      : [];
  }
  const { findings } = await analyze(catalog, { clients: [client], serverName });
  // What a report says of a client may by now hold only for its older versions, which give a warning.
  return findings
    .filter((finding) => finding.schema === schema && isThere(finding.pointer))
    .filter(
      (finding) => kind !== "rejection" || (chosenClient(finding) === client && finding.severity !== "info"),
    )
    .filter(
      ({ severity, versions }) => severity === "error" || versions || !report.expect.startsWith("An error"),
    )
    .map(({ severity, message, advice }) => `${severity}: ${message} ${advice}`);
}
