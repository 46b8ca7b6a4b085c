import type { Methods, ParamsOf, ResultOf } from "./rpc.ts";
import { StoppedError, SupervisedWorker, type Thread } from "./supervised-worker.ts";

export interface RequestOptions {
  /** Drops the request if it has not started, and ends the worker if it then keeps others waiting. */
  signal?: AbortSignal;
  timeLimitMs?: number;
  /** Goes ahead of the requests that are waiting. */
  urgent?: boolean;
}

export interface PoolOptions {
  timeLimitMs: number;
  /** The most workers that it starts. */
  size?: number;
  /** Answer what a worker asks in turn. */
  handlers?: object;
}

interface Job<Api extends Methods<Api>> {
  run(worker: SupervisedWorker<Api>): Promise<void>;
  cancel(error: Error): void;
}

/** A worker takes about this long to load and warm up, so shorter work is done sooner without another. */
const GROW_AFTER_MS = 100;

/** Runs requests in a pool of workers, one at a time in each, so that a hang costs only the request that caused it. */
export class Supervisor<Api extends Methods<Api>> {
  readonly #spawn: () => Thread;
  readonly #options: Required<PoolOptions>;
  readonly #queue: Job<Api>[] = [];
  readonly #workers = new Set<SupervisedWorker<Api>>();
  readonly #idle = new Set<SupervisedWorker<Api>>();
  #growth: ReturnType<typeof setTimeout> | undefined;

  constructor(spawn: () => Thread, { timeLimitMs, size = 1, handlers = {} }: PoolOptions) {
    this.#spawn = spawn;
    this.#options = { timeLimitMs, size, handlers };
  }

  request<Name extends keyof Api & string>(
    method: Name,
    params: ParamsOf<Api, Name>,
    { signal, urgent, timeLimitMs = this.#options.timeLimitMs }: RequestOptions = {},
  ): Promise<ResultOf<Api, Name>> {
    return new Promise((resolve, reject) => {
      const run: Job<Api>["run"] = async (worker) =>
        signal?.aborted
          ? reject(signal.reason)
          : worker.run((ask) => ask(method, params), timeLimitMs, signal).then(resolve, reject);
      this.#queue[urgent ? "unshift" : "push"]({ run, cancel: reject });
      this.#dispatch();
    });
  }

  /** Starts a worker ahead of the first request. */
  start(): void {
    if (this.#workers.size === 0) this.#launch();
  }

  /** Ends every worker, and rejects the requests that are under way or waiting. */
  stop(): void {
    clearTimeout(this.#growth);
    this.#growth = undefined;
    for (const job of this.#queue.splice(0)) job.cancel(new StoppedError("The work was cancelled."));
    for (const worker of this.#workers) worker.stop();
    this.#workers.clear();
    this.#idle.clear();
  }

  #dispatch(): void {
    for (const worker of this.#idle) {
      if (this.#queue.length === 0) return;
      this.#idle.delete(worker);
      if (worker.isStopped) this.#workers.delete(worker);
      else void this.#serve(worker);
    }
    if (this.#queue.length === 0) return;
    this.start();
    if (this.#workers.size < this.#options.size)
      this.#growth ??= setTimeout(() => this.#grow(), GROW_AFTER_MS);
  }

  #grow(): void {
    this.#growth = undefined;
    const wanted = Math.min(this.#options.size - this.#workers.size, this.#queue.length);
    for (let started = 0; started < wanted; started++) this.#launch();
  }

  #launch(): void {
    const worker = new SupervisedWorker<Api>(this.#spawn(), this.#options.handlers);
    this.#workers.add(worker);
    // A worker that failed to load fails one request, which tells why and ends the retries.
    void worker.ready.then(() => (this.#workers.has(worker) ? this.#serve(worker) : undefined));
  }

  async #serve(worker: SupervisedWorker<Api>): Promise<void> {
    await this.#queue.shift()?.run(worker);
    if (worker.isStopped) this.#workers.delete(worker);
    else this.#idle.add(worker);
    this.#dispatch();
  }
}
