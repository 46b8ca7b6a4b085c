import { Lru } from "../engine/cache/lru.ts";
import type { Runner, Tasks } from "../engine/run/runner.ts";
import { hashText } from "../engine/text.ts";
import type { OwnerApi, TaskApi, WorkerPayload } from "./messages.ts";
import { connectThread, type Methods, type Thread } from "./rpc.ts";
import { type PoolOptions, Supervisor } from "./supervisor.ts";

/** The time limit for a request about a whole catalog, which may be 32 MB. */
export const WHOLE_CATALOG = { timeLimitMs: 60_000 };

const TIMEOUT_HINT = "The usual cause is a `pattern` that backtracks without end.";

export interface EngineOptions extends Omit<PoolOptions, "timeoutHint"> {
  handlers: OwnerApi;
  /** How many results for single tools to cache, so that an edit redoes only what it changed. */
  cacheSize?: number;
}

/** The engine in a pool of workers: the runner that the page and the CLI give to `check` and `review`. */
export class Engine<Api extends Methods<Api> & TaskApi>
  extends Supervisor<Api>
  implements Runner<WorkerPayload>
{
  readonly #results: Lru<string, unknown> | undefined;

  constructor(spawn: () => Thread, options: EngineOptions) {
    super(() => connectThread(spawn(), options.handlers), { ...options, timeoutHint: TIMEOUT_HINT });
    this.#results = options.cacheSize ? new Lru(options.cacheSize) : undefined;
  }

  run: Runner<WorkerPayload>["run"] = (task, params, signal) => {
    const results = task === "checkWhole" ? undefined : this.#results;
    const key = results && task + keyOf(params);
    const cached = key && results.get(key);
    if (cached) return Promise.resolve(cached) as never;
    const options = { signal, key, timeLimitMs: this.#timeLimitOf(task) };
    return this.request("runTask", { task, params } as never, options).then((result) => {
      if (key) results.set(key, result);
      return result;
    }) as never;
  };

  #timeLimitOf(task: keyof Tasks<WorkerPayload>): number {
    if (task === "checkWhole") return Math.max(WHOLE_CATALOG.timeLimitMs, this.options.timeLimitMs);
    // A review checks two versions of the tool, so it gets twice the time.
    return this.options.timeLimitMs * (task === "reviewTool" ? 2 : 1);
  }
}

/** The cache key of a request. For speed, it hashes each `ToolEntry` by its `key`, not by its long JSON text. */
function keyOf(params: object): string {
  const isEntry = (name: string): boolean => name === "tool" || name === "captured";
  return hashText(
    JSON.stringify(params, (name, value) => (isEntry(name) && value?.json && value.key) || value),
  );
}
