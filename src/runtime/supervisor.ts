import { Lru } from "../engine/cache/lru.ts";
import { StoppedError, TimeLimitError } from "../engine/errors.ts";
import type { Methods, ParamsOf, ResultOf } from "./rpc.ts";
import { type Remote, SupervisedWorker, type TimeLimit } from "./supervised-worker.ts";

interface RequestOptions {
  /** Drops the request if it has not started, and ends the worker if the request runs on for long. */
  signal?: AbortSignal;
  timeLimitMs?: number;
  /** Goes ahead of the requests that are waiting. */
  urgent?: boolean;
  /** After a request with this key has timed out, later ones fail at once with the same error. */
  key?: string;
}

interface PoolOptions extends TimeLimit {
  /** The maximum number of workers. */
  size?: number;
}

interface Job<Api extends Methods<Api>> {
  run(worker: SupervisedWorker<Api>): Promise<void>;
  cancel(error: Error): void;
}

/** Add workers only if requests still wait after this long, which is about the time a worker needs to start. */
const GROW_AFTER_MS = 100;
const REMEMBERED_TIMEOUTS = 1000;

/**
 * The queue, time limit and restart of all code that runs elsewhere: the engine, the sandbox and a server's validators.
 * Each worker takes one request at a time, so a hang costs only the request that caused it.
 */
export class Supervisor<Api extends Methods<Api>> {
  readonly #spawn: () => Remote<Api>;
  readonly #options: Required<PoolOptions>;
  readonly #queue: Job<Api>[] = [];
  readonly #workers = new Set<SupervisedWorker<Api>>();
  readonly #idle = new Set<SupervisedWorker<Api>>();
  readonly #timeouts = new Lru<string | undefined, TimeLimitError>(REMEMBERED_TIMEOUTS);
  #growth: ReturnType<typeof setTimeout> | undefined;
  #stopped: StoppedError | undefined;

  constructor(spawn: () => Remote<Api>, { size = 1, ...timeLimit }: PoolOptions) {
    this.#spawn = spawn;
    this.#options = { ...timeLimit, size };
  }

  request<Name extends keyof Api & string>(
    method: Name,
    params: ParamsOf<Api, Name>,
    { signal, urgent, key, timeLimitMs = this.#options.timeLimitMs }: RequestOptions = {},
  ): Promise<ResultOf<Api, Name>> {
    return new Promise((resolve, reject) => {
      const knownFailure = (): Error | undefined => this.#stopped ?? this.#timeouts.get(key);
      if (knownFailure()) return reject(knownFailure());
      const fail = (error: unknown): void => {
        if (key !== undefined && error instanceof TimeLimitError) this.#timeouts.set(key, error);
        reject(error);
      };
      const run: Job<Api>["run"] = async (worker) => {
        const failure = signal?.reason ?? knownFailure();
        if (failure) return reject(failure);
        const limit = { ...this.#options, timeLimitMs };
        return worker.run((ask) => ask(method, params), limit, signal).then(resolve, fail);
      };
      this.#queue[urgent ? "unshift" : "push"]({ run, cancel: reject });
      this.#dispatch();
    });
  }

  /** Starts workers until there are `count`, or as many as are allowed. */
  start(count = 1): void {
    while (this.#workers.size < Math.min(count, this.#options.size)) this.#launch();
  }

  /** Ends every worker, and rejects all running, waiting and later requests. */
  stop(): void {
    clearTimeout(this.#growth);
    this.#stopped = new StoppedError("The work was cancelled.");
    for (const job of this.#queue.splice(0)) job.cancel(this.#stopped);
    for (const worker of this.#workers) worker.stop();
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
    this.start(this.#workers.size + this.#queue.length);
  }

  #launch(): void {
    const worker = new SupervisedWorker(this.#spawn());
    this.#workers.add(worker);
    // A worker that failed to load still takes one request and fails it, so restarts cannot loop forever.
    void worker.ready.then(() => this.#serve(worker));
  }

  async #serve(worker: SupervisedWorker<Api>): Promise<void> {
    await this.#queue.shift()?.run(worker);
    if (worker.isStopped) this.#workers.delete(worker);
    else this.#idle.add(worker);
    this.#dispatch();
  }
}
