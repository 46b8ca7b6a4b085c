import type { Catalog, Exchange, Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { Candidate, ParsedError } from "../explain/types.ts";
import type { ToolReview } from "../findings/review/types.ts";
import type { CheckStep, LocatedFinding, ToolReport } from "../findings/types.ts";
import type { Digits, ExactJson } from "../json/digits.ts";
import type { JsonObject } from "../json/value.ts";
import type { ListedTool } from "../pipeline/listing.ts";
import type { CallResult } from "../pipeline/types.ts";

/** The form in which a runner passes a tool and a setup: unchanged in its own thread, or as JSON to a worker. */
export interface TaskPayload {
  tool: Pick<Tool, "name">;
  setup: unknown;
}

export interface ClientSelection {
  /** When none are chosen, a tool goes to the default clients and to the one that its format is written for. */
  clients?: readonly ClientId[];
}

export interface CheckScope extends ClientSelection {
  /** Set by a caller that shows no advice, to save the time of trying fixes. */
  skipsAdvice?: boolean;
}

export interface ToolTask<C extends TaskPayload> {
  tool: C["tool"];
  setup: C["setup"];
}

export interface ReviewSide<C extends TaskPayload> extends ToolTask<C> {
  /** What the tool's server really listed, in place of a converter's result. */
  captured?: C["tool"];
}

export interface CallInput {
  /** The call's arguments. If absent, `startingSample` supplies them. */
  args?: JsonObject;
  digits?: Digits;
  /** A `CallToolResult` to follow from the handler to the model. */
  result?: ExactJson<JsonObject>;
}

export interface WholeTask<C extends TaskPayload> extends ClientSelection {
  catalog: Omit<Catalog, "tools"> & { tools: C["tool"][] };
  setup: C["setup"];
  /** Each tool's published input schema, in catalog order. Undefined for a tool that was not checked. */
  published?: ToolReport["published"][];
}

/** The result of the checks that need the whole catalog. */
export interface WholeReport {
  findings: LocatedFinding[];
  blockers: Blocker[];
  /** The tools that cannot be called, because a client gives their name to another tool. */
  shadowed: Blocker[];
  /** The clients that any tool was checked for. */
  clients: ClientId[];
}

/** The tasks that a runner can run. Most take a single tool, so that a hang loses only that tool. */
export interface Tasks<C extends TaskPayload> {
  /** With `step`, it runs only that part of the check. */
  checkTool(params: ToolTask<C> & CheckScope & { step?: CheckStep }): Promise<ToolReport>;
  checkRecorded(params: ToolTask<C> & ClientSelection & { exchanges: Exchange[] }): Promise<LocatedFinding[]>;
  /** `unlisted` has a tool's name for each result in a log whose list lacks that tool. */
  checkWhole(params: WholeTask<C> & { unlisted: string[] }): Promise<WholeReport>;
  reviewTool(
    params: ClientSelection & { before: ReviewSide<C> | null; after: ReviewSide<C> | null },
  ): Promise<ToolReview>;
  parseError(params: { message: string; names: string[]; hasGaps?: boolean }): Promise<ParsedError>;
  candidatesIn(
    params: ToolTask<C> & { parsed: ParsedError; recorded: LocatedFinding[] },
  ): Promise<Candidate[]>;
  listTool(params: ToolTask<C> & { client?: ClientId }): Promise<ListedTool>;
  callTool(
    params: ToolTask<C> & CallInput & { client: ClientId; blocker?: Blocker; failures?: Exchange[] },
  ): Promise<CallResult>;
}

export interface Runner<C extends TaskPayload> {
  /** How many tasks it works on at once. */
  readonly width: number;
  /** Rejects when the task fails, times out or crashes its worker. */
  run<Name extends keyof Tasks<C>>(
    task: Name,
    params: Parameters<Tasks<C>[Name]>[0],
    signal?: AbortSignal,
  ): ReturnType<Tasks<C>[Name]>;
}

/** How a caller observes and controls the work on a catalog's tools. */
export interface Watch<Result> {
  signal?: AbortSignal;
  /** The index of the tool to do next, such as the one on screen. It is called again after each tool. */
  wanted?(): number;
  onResult?(result: Result, index: number, total: number): void;
}

/** Maps `work` over the items, with up to `width` running at once. The results keep the order of the items. */
export async function sweep<Item, Result>(
  { width }: Pick<Runner<TaskPayload>, "width">,
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
  { signal, wanted, onResult }: Watch<NoInfer<Result>> = {},
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = new Set(items.keys());
  const inOrder = waiting.values();
  const workOnRest = async (): Promise<void> => {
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
  await Promise.all(Array.from({ length: width }, workOnRest));
  return results;
}
