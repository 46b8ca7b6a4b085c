import { existsSync } from "node:fs";
import { CLIENT_IDS, type ClientId } from "../../engine/clients/ids.ts";
import { IDENTITY, identityOf, type KnownFinding, matchFindings } from "../../engine/findings/identity.ts";
import { isAtLeastAsBad, SEVERITIES } from "../../engine/findings/order.ts";
import type { Finding, Severity } from "../../engine/findings/types.ts";
import { isObject, type Json } from "../../engine/json/value.ts";
import { InputError } from "../output.ts";
import { replaceFile } from "../replace-file.ts";
import { readText } from "../sources/file.ts";

const VERSION = 1;

/** One finding to a line, sorted, so that the file's diffs are small. */
export function baselineText(findings: readonly KnownFinding[]): string {
  const lines = findings
    .map((finding) => `\n    ${JSON.stringify(finding, [...IDENTITY, "severity"])}`)
    .sort();
  return `{\n  "wiretypeBaseline": ${VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}

export function parseBaseline(text: string, path: string): KnownFinding[] {
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    throw new InputError(
      `The baseline ${path} is not valid JSON; mend it, or delete it and use \`--update-baseline\`.`,
    );
  }
  const { wiretypeBaseline: version, findings } = isObject(value) ? value : {};
  if (typeof version === "number" && version > VERSION) {
    throw new InputError(
      `The baseline ${path} was written by a newer Wiretype (format ${version}); update Wiretype to read it.`,
    );
  }
  if (version !== VERSION || !Array.isArray(findings))
    throw new InputError(`${path} is not a Wiretype baseline.`);
  const broken = findings.findIndex((entry) => !isEntry(entry));
  if (broken >= 0) throw new InputError(`Finding ${broken + 1} of the baseline ${path} is incomplete.`);
  return findings as unknown as KnownFinding[];
}

function isEntry(entry: Json): boolean {
  if (!isObject(entry) || !SEVERITIES.includes(entry.severity as Severity)) return false;
  return IDENTITY.every(
    (field) => typeof entry[field] === "string" || (field === "client" && entry[field] === null),
  );
}

export async function readBaseline(path: string): Promise<KnownFinding[]> {
  if (!existsSync(path))
    throw new InputError(`There is no baseline at ${path}; make it with \`--update-baseline\`.`);
  return parseBaseline(await readText(path), path);
}

export async function writeBaseline(path: string, findings: readonly Finding[]): Promise<void> {
  // A mistyped path must not cost the user another file.
  if (existsSync(path) && !/^\s*$|"wiretypeBaseline"/.test(await readText(path))) {
    throw new InputError(`${path} is not a Wiretype baseline, so it was not overwritten.`);
  }
  await replaceFile(path, baselineText(findings));
}

/** Rules whose notes have become warnings. Their findings are no worse than when a baseline took them in. */
const REGRADED = ["codex/compaction"];

function regraded(entry: KnownFinding): KnownFinding {
  return entry.severity === "info" && REGRADED.includes(entry.rule)
    ? { ...entry, severity: "warning" }
    : entry;
}

/** What a run looked at. An entry outside it is not known to be stale. */
export interface Scope {
  clients: readonly ClientId[];
  hasTool(name: string): boolean;
}

/** The findings that a baseline does not cover, and its entries that no finding needs. */
export function applyBaseline<T extends KnownFinding & Partial<Pick<Finding, "stage">>>(
  findings: readonly T[],
  known: readonly KnownFinding[],
  { clients, hasTool }: Scope,
): { fresh: T[]; stale: KnownFinding[] } {
  const { fresh, gone } = matchFindings(findings, known.map(regraded), baselineKey);
  const worsened = new Set(fresh.map(identityOf));
  const stale = gone.filter(
    (entry) =>
      hasTool(entry.tool) &&
      (!entry.client || clients.includes(entry.client)) &&
      !worsened.has(identityOf(entry)),
  );
  // A stage's fault that is known for its own route is the same fault on every route through that stage.
  const byIdentity = new Map(known.map((entry) => [identityOf(entry), entry]));
  const isKnownAtStage = (finding: T): boolean => {
    const client = CLIENT_IDS.find((id) => id === finding.stage && id !== finding.client);
    const entry = client && byIdentity.get(identityOf({ ...finding, client }));
    return entry !== undefined && isAtLeastAsBad(entry, finding);
  };
  return { fresh: fresh.filter((finding) => !isKnownAtStage(finding)), stale };
}

/** Baselines from the first release hold a rejected output root as a fault of the input root. */
function baselineKey(finding: KnownFinding): string {
  const isMoved = finding.rule === "mcp-ts-sdk/list-rejected" && finding.pointer === "";
  return identityOf(isMoved ? { ...finding, schema: "input" } : finding);
}
