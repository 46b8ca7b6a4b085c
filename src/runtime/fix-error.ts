import { canFix } from "../engine/causes/index.ts";
import type { ClientId } from "../engine/clients/ids.ts";
import type { Explanation } from "../engine/explain/types.ts";
import type { AppliedFix } from "../engine/fixes/compare.ts";
import { isWithin } from "../engine/json/pointer.ts";
import { explain } from "../engine/run/explain.ts";
import type { Runner } from "../engine/run/runner.ts";
import { WHOLE_CATALOG } from "./engine.ts";
import type { FixRequest, ToolFixResult } from "./handlers/files.ts";
import type { CatalogSummary, Setup, ToolEntry, WorkerPayload } from "./messages.ts";

interface ExplainedError extends Pick<Explanation, "culprits"> {
  catalog: CatalogSummary;
  setup: Setup;
  message: string;
}

/** What `fix --cause` does with these options to the tools that give an error. */
export interface ErrorFix {
  clients: ClientId[] | undefined;
  unsafe: boolean;
  changed: [index: number, tool: ToolEntry][];
  /** The first is the riskiest one at the error's location. */
  applied: AppliedFix[];
}

/**
 * Fixes the likeliest cause of an error in every tool that has it, and explains the error again. Null unless the
 * tool is then no such cause. It tries safe fixes first, and each of `clientLists` in turn.
 */
export async function fixError(
  engine: Runner<WorkerPayload> & {
    request(method: "fixTool", params: FixRequest, options: object): Promise<ToolFixResult>;
  },
  { culprits, catalog, setup, message }: ExplainedError,
  clientLists: ErrorFix["clients"][],
  signal?: AbortSignal,
): Promise<ErrorFix | null> {
  const lead = culprits[0]?.finding;
  if (!lead || lead.step === "conversion" || !canFix(lead.cause)) return null;
  const { cause } = lead;
  const indices = new Set(
    culprits.flatMap(({ finding }) => (finding.cause === cause ? (finding.toolIndex ?? []) : [])),
  );
  for (const unsafe of [false, true]) {
    for (const clients of clientLists) {
      const fix: ErrorFix = { clients, unsafe, changed: [], applied: [] };
      for (const index of indices) {
        const request = { tool: catalog.tools[index] as ToolEntry, setup, clients, cause, unsafe };
        const { tool, applied } = await engine.request("fixTool", request, { ...WHOLE_CATALOG, signal });
        if (applied.length > 0) fix.changed.push([index, tool]);
        const rank = ({ pointer, safety }: AppliedFix): number =>
          2 * Number(isWithin(lead.pointer, pointer)) + Number(safety === "unsafe");
        fix.applied.push(...applied.toSorted((a, b) => rank(b) - rank(a)));
      }
      const changed = new Map(fix.changed);
      if (!changed.has(lead.toolIndex ?? -1)) continue;
      const tools = catalog.tools.map((tool, index) => changed.get(index) ?? tool);
      const again = await explain(engine, { catalog: { ...catalog, tools }, setup, message }, { signal });
      // A patch may only move the problem.
      const isLeft = again.culprits.some(
        ({ finding }) =>
          finding.toolIndex === lead.toolIndex &&
          (finding.pointer === lead.pointer || finding.rule === lead.rule),
      );
      if (!isLeft && again.unsearched.length === 0) return fix;
    }
  }
  return null;
}
