import { existsSync } from "node:fs";
import { IDENTITY, type KnownFinding } from "../../engine/findings/identity.ts";
import { SEVERITIES } from "../../engine/findings/order.ts";
import type { Severity } from "../../engine/findings/types.ts";
import { isObject, type Json, tryParseJson } from "../../engine/json/value.ts";
import { InputError } from "../output.ts";
import { readText } from "../sources/file.ts";

const VERSION = 1;

/** One finding to a line, sorted, so that the file's diffs are small. */
export function baselineText(findings: readonly KnownFinding[]): string {
  const lines = findings
    .map((finding) => `\n    ${JSON.stringify(finding, [...IDENTITY, "severity", "recorded"])}`)
    .sort();
  return `{\n  "wiretypeBaseline": ${VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}

export function parseBaseline(text: string, path: string): KnownFinding[] {
  const value = tryParseJson(text);
  if (value === undefined) {
    throw new InputError(
      `The baseline ${path} is not valid JSON; fix it, or delete it and use \`--update-baseline\`.`,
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

/** A baseline that is about to be updated may not exist yet, or be an empty file. */
export async function readBaseline(path: string, isUpdated = false): Promise<KnownFinding[]> {
  if (!existsSync(path) && !isUpdated)
    throw new InputError(`There is no baseline at ${path}; make it with \`--update-baseline\`.`);
  const text = existsSync(path) ? await readText(path) : "";
  // Overwrite only a real baseline, so that a mistyped path cannot destroy another file.
  if (!isUpdated || text.includes('"wiretypeBaseline"')) return parseBaseline(text, path);
  if (text.trim() === "") return [];
  throw new InputError(`${path} is not a Wiretype baseline, so it was not overwritten.`);
}
