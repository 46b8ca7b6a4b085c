import { Lru } from "../engine/cache/lru.ts";
import { TimeLimitError } from "../engine/errors.ts";
import type { Runner, Tasks } from "../engine/run/runner.ts";
import { hashText } from "../engine/text.ts";
import type { Subject } from "./messages.ts";
import type { Methods } from "./rpc.ts";
import type { Thread } from "./supervised-worker.ts";
import { type PoolOptions, Supervisor } from "./supervisor.ts";

/** For work on a whole catalog, which may be 32 MB. */
export const WHOLE_CATALOG = { timeLimitMs: 60_000 };

export interface EngineOptions extends PoolOptions {
  /** How many results for single tools to keep, so that an edit redoes only what it changed. */
  remembered?: number;
}

/**
 * The engine in workers, for the page and the CLI alike. It is the runner that `check` and `review` take,
 * and answers single requests.
 */
export class Engine<Api extends Methods<Api> & Tasks<Subject>>
  extends Supervisor<Api>
  implements Runner<Subject>
{
  readonly width: number;
  readonly #timeLimitMs: number;
  readonly #results: Lru<string, Promise<unknown>> | undefined;

  constructor(spawn: () => Thread, options: EngineOptions) {
    super(spawn, options);
    this.width = options.size ?? 1;
    this.#timeLimitMs = options.timeLimitMs;
    this.#results = options.remembered ? new Lru(options.remembered) : undefined;
  }

  run: Runner<Subject>["run"] = (task, params, signal) => {
    const request = (): Promise<unknown> =>
      this.request(task, params as never, { signal, timeLimitMs: this.#timeLimitOf(task) });
    const results = this.#results;
    if (!results || task === "checkWhole") return request() as never;
    const key = task + keyOf(params);
    const known = results.get(key);
    if (known) return known as never;
    const result = request();
    // A time-out is cached too, or each edit would wait for it again. Any other failure may not repeat.
    const keep = (): void => results.set(key, result);
    result.then(keep, (error) => error instanceof TimeLimitError && keep());
    return result as never;
  };

  #timeLimitOf(task: keyof Tasks<Subject>): number {
    if (task === "checkWhole") return Math.max(WHOLE_CATALOG.timeLimitMs, this.#timeLimitMs);
    // A review checks two tools.
    return this.#timeLimitMs * (task === "reviewTool" ? 2 : 1);
  }
}

/** A tool's entry has a key of its own, which stands for its text. */
function keyOf(params: object): string {
  const isEntry = (name: string): boolean => name === "tool" || name === "captured";
  return hashText(
    JSON.stringify(params, (name, value) => (isEntry(name) && value?.json && value.key) || value),
  );
}
