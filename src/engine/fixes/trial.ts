import type { Tool } from "../catalog/types.ts";
import { DEFAULT_CLIENTS } from "../clients/ids.ts";
import { analyzeTool } from "../findings/analyze-tool.ts";
import { firingFinding } from "../findings/clients.ts";
import { isSameFinding, kindOf } from "../findings/identity.ts";
import { isAtLeastAsBad, SEVERITIES } from "../findings/order.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { valueAt } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import { prepareTool } from "../pipeline/prepare.ts";

/** What is wrong with one version of a tool. Each list is made when it is first needed. */
export class Assessment {
  readonly tool: Tool;
  readonly options: AnalyzeOptions;
  #firings: Promise<Finding[]> | undefined;
  #findings: Promise<Finding[]> | undefined;

  constructor(tool: Tool, options: AnalyzeOptions) {
    this.tool = tool;
    this.options = options;
  }

  /** The full report, which takes witnesses and so is slow. */
  findings(): Promise<Finding[]> {
    this.#findings ??= analyzeTool(this.tool, this.options).then(({ findings }) => findings);
    return this.#findings;
  }

  /** Every place where a client's rule fires, which the report cuts short. Pointers are into the published schema. */
  firings(): Promise<Finding[]> {
    const { converter, clients = DEFAULT_CLIENTS, ...options } = this.options;
    this.#firings ??= prepareTool(this.tool, getConverter(converter), options).then(async (prepared) => {
      const passages = await Promise.all(clients.map(prepared.passageFor));
      return clients.flatMap((client, index) =>
        (passages[index]?.view.firings ?? [])
          .filter(({ impact }) => impact !== "routine")
          .map((firing) => firingFinding(this.tool.name, client, firing, { pointer: firing.pointer })),
      );
    });
    return this.#firings;
  }

  /** True when the source is what is published, so that both share their pointers. */
  get isUnconverted(): boolean {
    return getConverter(this.options.converter).id === "none";
  }
}

export function isSameKind(a: Finding, b: Finding): boolean {
  return kindOf(a) === kindOf(b);
}

/** Rules whose every further firing is a loss for the whole tool, and so counts as a warning at least. */
const WHOLE_TOOL_LOSSES = ["codex/compaction"];

/** The findings of a kind that `before` lacks; for errors, also those of a kind that has become more frequent. */
export function newFindings(before: Finding[], after: Finding[]): Finding[] {
  const keyOf = (finding: Finding): string => kindOf(finding) + finding.severity;
  const allowance = new Map<string, number>();
  for (const finding of before) allowance.set(keyOf(finding), (allowance.get(keyOf(finding)) ?? 0) + 1);
  return after.flatMap((finding): Finding[] => {
    const left = allowance.get(keyOf(finding));
    allowance.set(keyOf(finding), (left ?? 0) - 1);
    if (WHOLE_TOOL_LOSSES.includes(finding.rule))
      return left && left > 0 ? [] : [{ ...finding, severity: "warning" }];
    return left === undefined || (left <= 0 && finding.severity === "error") ? [finding] : [];
  });
}

interface Trial {
  mends: boolean;
  /** The worst that the patch brings about. */
  harm: Finding | undefined;
}

/** Compares a tool before and after a patch. Unless `thorough`, model views alone decide where they can. */
export async function judge(
  finding: Finding,
  before: Assessment,
  after: Assessment,
  thorough: boolean,
): Promise<Trial> {
  const [oldFirings, newFirings] = [await before.firings(), await after.firings()];
  const isFiring = before.isUnconverted && oldFirings.some((firing) => isSameFinding(firing, finding));
  const count = (list: Finding[]): number => list.filter((other) => isSameKind(other, finding)).length;
  const isGone = (list: Finding[]): boolean => !list.some((other) => isSameFinding(other, finding));
  // A fault that has only moved is not mended.
  const lessFiring = count(newFirings) < count(oldFirings);
  if (isFiring && !(lessFiring && isGone(newFirings))) return { mends: false, harm: undefined };

  const harms = newFindings(oldFirings, newFirings);
  let mends = true;
  if (thorough || !isFiring) {
    const [oldReport, newReport] = [await before.findings(), await after.findings()];
    mends = isGone(newReport) && (lessFiring || count(newReport) < count(oldReport));
    harms.push(...newFindings(oldReport, newReport));
  }
  // A respelling that trades one fault for another at its own place could be undone for ever. A `$ref` brings along
  // the faults of its target, which are not new.
  const node = valueAt(before.tool.inputSchema, finding.pointer);
  const traded = (isObject(node) && "$ref" in node ? [] : newFirings).filter(
    (firing) =>
      firing.pointer === finding.pointer &&
      !oldFirings.some((old) => isSameFinding(old, firing) && isAtLeastAsBad(old, firing)),
  );
  // Further down, what a client could not see before it may now see imperfectly: that is no step back.
  const elsewhere = harms.filter(
    ({ client, severity }) => severity === "error" || client === null || client !== finding.client,
  );
  const [harm] = [...traded, ...elsewhere].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  return { mends, harm };
}
