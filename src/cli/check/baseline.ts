import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Finding } from "../../engine/findings/types.ts";
import { isObject, type Json } from "../../engine/json/value.ts";
import { InputError } from "../output.ts";
import { fileError, readText } from "../sources/file.ts";

const VERSION = 1;
/** What makes two findings the same. Messages, witnesses and positions change for harmless reasons. */
const IDENTITY = ["tool", "schema", "pointer", "rule", "client"] as const;
const RANKS: readonly Json[] = ["info", "warning", "error"];

type BaselineEntry = Pick<Finding, (typeof IDENTITY)[number] | "severity">;

const keyOf = (entry: BaselineEntry): string => JSON.stringify(IDENTITY.map((field) => entry[field]));

/** One finding to a line, sorted, so that the file's diffs are small. */
export function baselineText(findings: readonly BaselineEntry[]): string {
  const lines = findings
    .map((finding) => `\n    ${JSON.stringify(finding, [...IDENTITY, "severity"])}`)
    .sort();
  return `{\n  "wiretypeBaseline": ${VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}

export function parseBaseline(text: string, path: string): BaselineEntry[] {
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
  return findings as unknown as BaselineEntry[];
}

function isEntry(entry: Json): boolean {
  if (!isObject(entry) || !RANKS.includes(entry.severity ?? null)) return false;
  return IDENTITY.every(
    (field) => typeof entry[field] === "string" || (field === "client" && entry[field] === null),
  );
}

export async function readBaseline(path: string): Promise<BaselineEntry[]> {
  if (!existsSync(path))
    throw new InputError(`There is no baseline at ${path}; make it with \`--update-baseline\`.`);
  return parseBaseline(await readText(path), path);
}

export async function writeBaseline(path: string, findings: readonly Finding[]): Promise<void> {
  // A mistyped path must not cost the user another file.
  if (existsSync(path) && !/^\s*$|"wiretypeBaseline"/.test(await readText(path))) {
    throw new InputError(`${path} is not a Wiretype baseline, so it was not overwritten.`);
  }
  await writeFile(path, baselineText(findings)).catch((error) => {
    throw fileError("write", path, error);
  });
}

/** The findings that `known` does not cover. Each entry covers one finding, if that has not become more severe. */
export function newFindings<T extends BaselineEntry>(
  findings: readonly T[],
  known: readonly BaselineEntry[],
): T[] {
  const ranks = new Map<string, number[]>();
  for (const entry of known) {
    const key = keyOf(entry);
    ranks.set(key, [...(ranks.get(key) ?? []), RANKS.indexOf(entry.severity)].sort());
  }
  return findings.filter((finding) => {
    const left = ranks.get(keyOf(finding)) ?? [];
    const index = left.findIndex((rank) => rank >= RANKS.indexOf(finding.severity));
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}
