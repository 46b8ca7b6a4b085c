import { Lru } from "../engine/cache/lru.ts";
import { messageOf, StoppedError, TimeLimitError } from "../engine/errors.ts";
import type { Ask, Methods, ParamsOf, Remote, ResultOf } from "./rpc.ts";

interface RequestOptions {
  /** Drops the request if it has not started, and ends the worker if the request runs on for long. */
  signal?: AbortSignal;
  timeLimitMs?: number;
  /** Goes ahead of the requests that are waiting. */
  urgent?: boolean;
  /** After a request with this key has timed out, later ones fail at once with the same error. */
  key?: string;
}

export interface PoolOptions {
  timeLimitMs: number;
  /** A sentence on the usual cause of a time-out. */
  timeoutHint: string;
  /** The maximum number of workers. */
  size?: number;
}

interface Job<Api extends Methods<Api>> extends RequestOptions {
  send(ask: Ask<Api>): Promise<void>;
  fail(error: unknown): void;
}

interface Worker<Api extends Methods<Api>> {
  remote: Remote<Api>;
  /** Fails its current work. Absent while it is idle. */
  interrupt?(error: StoppedError): void;
}

/** Add workers only if requests still wait after this long, which is about the time a worker needs to start. */
const GROW_AFTER_MS = 100;
/** A restart loses the worker's caches, so a cancelled request gets this long to finish. */
const CANCEL_CHECK_MS = 1000;
const REMEMBERED_TIMEOUTS = 1000;
const CANCELLED = "The work was cancelled.";

/**
 * The queue, time limit and restart of all code that runs elsewhere: the engine, the sandbox and a server's validators.
 * Each worker takes one request at a time, so a hang costs only the request that caused it.
 */
export class Supervisor<Api extends Methods<Api>> {
  readonly #spawn: () => Remote<Api>;
  protected readonly options: PoolOptions;
  readonly width: number;
  readonly #queue: Job<Api>[] = [];
  readonly #workers = new Set<Worker<Api>>();
  readonly #timeouts = new Lru<string | undefined, TimeLimitError>(REMEMBERED_TIMEOUTS);
  #growth: ReturnType<typeof setTimeout> | undefined;
  #stopped: StoppedError | undefined;

  constructor(spawn: () => Remote<Api>, options: PoolOptions) {
    this.#spawn = spawn;
    this.options = options;
    this.width = options.size ?? 1;
  }

  request<Name extends keyof Api & string>(
    method: Name,
    params: ParamsOf<Api, Name>,
    options: RequestOptions = {},
  ): Promise<ResultOf<Api, Name>> {
    return new Promise((resolve, reject) => {
      const { key, urgent } = options;
      const failure = this.#stopped ?? this.#timeouts.get(key);
      if (failure) return reject(failure);
      const send: Job<Api>["send"] = (ask) => ask(method, params).then(resolve);
      const fail = (error: unknown): void => {
        if (key !== undefined && error instanceof TimeLimitError) this.#timeouts.set(key, error);
        reject(error);
      };
      this.#queue[urgent ? "unshift" : "push"]({ ...options, send, fail });
      this.#dispatch();
    });
  }

  /** Starts workers until there are `count`, or as many as are allowed. */
  start(count = 1): void {
    while (this.#workers.size < Math.min(count, this.width)) {
      const remote = this.#spawn();
      // A worker that fails to load fails one request, so restarts cannot loop forever.
      const worker: Worker<Api> = { remote, interrupt: (error) => this.#queue.shift()?.fail(error) };
      this.#workers.add(worker);
      const crash = (reason: unknown): void => this.#end(worker, new StoppedError(messageOf(reason)));
      void remote.crashed.then(crash);
      remote.ready.then(() => this.#release(worker), crash);
    }
  }

  /** Ends every worker, and rejects all running, waiting and later requests. */
  stop(): void {
    clearTimeout(this.#growth);
    this.#stopped = new StoppedError(CANCELLED);
    for (const job of this.#queue.splice(0)) job.fail(this.#stopped);
    for (const worker of this.#workers) this.#end(worker, this.#stopped);
  }

  #dispatch(): void {
    for (const worker of this.#workers) {
      const job = !worker.interrupt && this.#queue.shift();
      if (job) void this.#run(worker, job);
    }
    if (this.#queue.length === 0) return;
    this.start();
    if (this.#workers.size === this.width) return;
    this.#growth ??= setTimeout(() => {
      this.#growth = undefined;
      this.start(this.#workers.size + this.#queue.length);
    }, GROW_AFTER_MS);
  }

  async #run(worker: Worker<Api>, job: Job<Api>): Promise<void> {
    const { signal, key, timeLimitMs = this.options.timeLimitMs } = job;
    const reason = `It was stopped after ${timeLimitMs / 1000} s. ${this.options.timeoutHint}`;
    const timer = setTimeout(() => this.#end(worker, new TimeLimitError(reason)), timeLimitMs);
    const endIfCancelled = (): unknown => signal?.aborted && this.#end(worker, new StoppedError(CANCELLED));
    const cancelCheck = signal && setInterval(endIfCancelled, CANCEL_CHECK_MS);
    await new Promise((resolve, reject) => {
      worker.interrupt = reject;
      const failure = signal?.reason ?? this.#timeouts.get(key);
      if (failure) reject(failure);
      else job.send(worker.remote.ask).then(resolve, reject);
    }).catch(job.fail);
    clearTimeout(timer);
    clearInterval(cancelCheck);
    this.#release(worker);
  }

  #release(worker: Worker<Api>): void {
    worker.interrupt = undefined;
    this.#dispatch();
  }

  #end(worker: Worker<Api>, error: StoppedError): void {
    if (!this.#workers.delete(worker)) return;
    worker.remote.stop();
    worker.interrupt?.(error);
    this.#dispatch();
  }
}
