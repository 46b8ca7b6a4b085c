import { InvalidArgumentError } from "commander";
import type { ClientId } from "../../engine/clients/ids.ts";
import { REPORT_FORMATS, type ReportFormat } from "../../engine/formats/types.ts";
import { LEVELS, type RuleSetting } from "../../engine/report/policy.ts";
import type { EngineFlags } from "../options.ts";

export const FAIL_LEVELS = ["error", "warning", "info", "never"] as const;

/** A rule's id, or a family such as `cursor/*`. */
export const RULE_PATTERN = String.raw`[\w.-]+/(?:[\w.-]+|\*)`;

interface ReportFile {
  format: ReportFormat;
  path: string;
}

export interface CheckFlags extends EngineFlags {
  client?: ClientId[];
  tool?: string[];
  format: ReportFormat;
  report?: ReportFile[];
  failOn: (typeof FAIL_LEVELS)[number];
  rule?: RuleSetting[];
  baseline?: string;
  updateBaseline?: boolean;
  allow?: "major";
  base?: string;
  verbose?: boolean;
  quiet?: boolean;
}

export function addReportFile(value: string, earlier: ReportFile[] = []): ReportFile[] {
  const format = REPORT_FORMATS.find((each) => value.startsWith(`${each}=`));
  const path = format && value.slice(format.length + 1);
  if (format && path) return [...earlier, { format, path }];
  throw new InvalidArgumentError(`Write it as FORMAT=FILE, with one of: ${REPORT_FORMATS.join(", ")}.`);
}

export function addRuleSetting(value: string, earlier: RuleSetting[] = []): RuleSetting[] {
  const [, id, level] = new RegExp(`^(${RULE_PATTERN})=(${LEVELS.join("|")})$`).exec(value) ?? [];
  if (id) return [...earlier, { id, level: level as RuleSetting["level"] }];
  throw new InvalidArgumentError(
    "Write it as ID=off, with a rule's full id such as source/untyped-property.",
  );
}
