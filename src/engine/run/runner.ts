import type { Catalog, Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { Candidate, ParsedError } from "../explain/types.ts";
import type { ToolReview } from "../findings/review/types.ts";
import type { CheckStep, LocatedFinding, ToolReport } from "../findings/types.ts";
import type { Digits, ExactJson } from "../json/digits.ts";
import type { JsonObject } from "../json/value.ts";
import type { ListedTool } from "../pipeline/listing.ts";
import type { CallResult } from "../pipeline/types.ts";

/** A tool and a setup as a runner carries them: as they are inline, and as plain JSON to a worker. */
export interface TaskPayload {
  tool: Pick<Tool, "name">;
  setup: unknown;
}

export type CatalogPayload<C extends TaskPayload> = Omit<Catalog, "tools"> & { tools: C["tool"][] };

export interface ClientSelection {
  /** When none are chosen, a tool goes to the default clients and to the one that its format is written for. */
  clients?: readonly ClientId[];
}

export interface ToolTask<C extends TaskPayload> {
  tool: C["tool"];
  setup: C["setup"];
}

export interface ReviewSide<C extends TaskPayload> extends ToolTask<C> {
  /** What the tool's server really listed, in place of a converter's result. */
  captured?: C["tool"];
}

/** What only the whole catalog shows. */
export interface WholeReport {
  findings: LocatedFinding[];
  blockers: Blocker[];
  /** Each keeps only its own tool from a call, because another tool takes its name. */
  shadowed: Blocker[];
  /** The clients that any tool was checked for. */
  clients: ClientId[];
}

/** The units of work. All but `checkWhole` take one tool, so that a hang costs one tool. */
export interface Tasks<C extends TaskPayload> {
  /** With `step`, it runs only that part of the check. */
  checkTool(params: ToolTask<C> & ClientSelection & { step?: CheckStep }): Promise<ToolReport>;
  checkWhole(
    params: ClientSelection & {
      catalog: CatalogPayload<C>;
      setup: C["setup"];
      /** For each tool. Absent for one that was not checked. */
      published: ToolReport["published"][];
    },
  ): Promise<WholeReport>;
  reviewTool(
    params: ClientSelection & { before: ReviewSide<C> | null; after: ReviewSide<C> | null },
  ): Promise<ToolReview>;
  parseError(params: { message: string; names: string[] }): Promise<ParsedError>;
  candidatesIn(params: ToolTask<C> & { parsed: ParsedError }): Promise<Candidate[]>;
  listTool(params: ToolTask<C> & { client?: ClientId }): Promise<ListedTool>;
  /** Without `args`, it makes the call that the playground starts with. `result` is followed back too. */
  callTool(
    params: ToolTask<C> & {
      client: ClientId;
      args?: JsonObject;
      digits?: Digits;
      result?: ExactJson<JsonObject>;
      blocker?: Blocker;
    },
  ): Promise<CallResult>;
}

export interface Runner<C extends TaskPayload> {
  /** How many tasks it works on at once. */
  readonly width: number;
  /** Rejects when the task fails, runs out of time or takes its worker down. */
  run<Name extends keyof Tasks<C>>(
    task: Name,
    params: Parameters<Tasks<C>[Name]>[0],
    signal?: AbortSignal,
  ): ReturnType<Tasks<C>[Name]>;
}

/** How a caller follows and steers the work on a catalog's tools. */
export interface Watch<Result> {
  signal?: AbortSignal;
  /** The index to work on next, if it is not yet done. It is asked again after each tool. */
  wanted?(): number;
  onResult?(result: Result, index: number, total: number): void;
}

/** Keeps the runner busy with `work` on each item. The results are in the order of the items. */
export async function sweep<Item, Result>(
  { width }: Pick<Runner<TaskPayload>, "width">,
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
  { signal, wanted, onResult }: Watch<NoInfer<Result>> = {},
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = new Set(items.keys());
  const inOrder = waiting.values();
  const lane = async (): Promise<void> => {
    while (waiting.size > 0) {
      const first = wanted?.() ?? -1;
      const index = waiting.has(first) ? first : (inOrder.next().value as number);
      waiting.delete(index);
      const result = await work(items[index] as Item, index);
      signal?.throwIfAborted();
      results[index] = result;
      onResult?.(result, index, items.length);
    }
  };
  await Promise.all(Array.from({ length: width }, lane));
  return results;
}
