import { type Ask, connect, type Methods, type ParamsOf, type Port, type ResultOf } from "./rpc.ts";

export interface Thread extends Port {
  onCrash(report: (reason: string) => void): void;
  stop(): void;
}

/** Every supervised worker answers `ping`, so that the time it takes to load counts against no request. */
export interface Pingable {
  ping(params: null): null;
}

export interface RequestOptions {
  /** Drops the request if it has not started, and ends the worker if it then keeps others waiting. */
  signal?: AbortSignal;
  timeLimitMs?: number;
  /** Goes ahead of the requests that are waiting. */
  urgent?: boolean;
}

/** The worker ran out of time or died. The next request gets a new one. */
export class StoppedError extends Error {
  override readonly name = "StoppedError";
}

interface Running<Api extends Methods<Api>> {
  thread: Thread;
  ask: Ask<Api>;
  ready: Promise<unknown>;
  /** Rejects the request under way. */
  interrupt: (error: StoppedError) => void;
}

/** A restart costs the worker its caches, so a stale request that ends sooner than this is left to end. */
const STALE_CHECK_MS = 1000;

/** Runs requests in a worker one at a time, so that a hang costs only the request that caused it. */
export class Supervisor<Api extends Methods<Api>> {
  readonly #spawn: () => Thread;
  readonly #timeLimitMs: number;
  readonly #handlers: object;
  readonly #queue: (() => Promise<void>)[] = [];
  #running: Running<Api> | undefined;
  #busy = false;

  /** `handlers` answer what the worker asks in turn. */
  constructor(spawn: () => Thread, timeLimitMs: number, handlers: object = {}) {
    this.#spawn = spawn;
    this.#timeLimitMs = timeLimitMs;
    this.#handlers = handlers;
  }

  request<Name extends keyof Api & string>(
    method: Name,
    params: ParamsOf<Api, Name>,
    { signal, urgent, timeLimitMs = this.#timeLimitMs }: RequestOptions = {},
  ): Promise<ResultOf<Api, Name>> {
    return new Promise((resolve, reject) => {
      const job = async (): Promise<void> =>
        signal?.aborted
          ? reject(signal.reason)
          : this.#run(method, params, timeLimitMs, signal).then(resolve, reject);
      if (urgent) this.#queue.unshift(job);
      else this.#queue.push(job);
      void this.#drain();
    });
  }

  /** Starts the worker ahead of the first request. */
  start(): void {
    this.#running ??= this.#launch();
  }

  stop(reason = "The work was cancelled."): void {
    const running = this.#running;
    this.#running = undefined;
    running?.thread.stop();
    running?.interrupt(new StoppedError(reason));
  }

  async #drain(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    for (let job = this.#queue.shift(); job; job = this.#queue.shift()) await job();
    this.#busy = false;
  }

  async #run<Name extends keyof Api & string>(
    method: Name,
    params: ParamsOf<Api, Name>,
    timeLimitMs: number,
    signal: AbortSignal | undefined,
  ): Promise<ResultOf<Api, Name>> {
    this.start();
    const running = this.#running as Running<Api>;
    const interrupted = new Promise<never>((_, reject) => {
      running.interrupt = reject;
    });
    await Promise.race([running.ready, interrupted]);
    const reason = `It was stopped after ${timeLimitMs / 1000} s. The usual cause is a \`pattern\` that backtracks without end.`;
    const timer = setTimeout(() => this.stop(reason), timeLimitMs);
    const watch = setInterval(() => signal?.aborted && this.stop(), STALE_CHECK_MS);
    try {
      return await Promise.race([running.ask(method, params), interrupted]);
    } finally {
      clearTimeout(timer);
      clearInterval(watch);
    }
  }

  #launch(): Running<Api> {
    const thread = this.#spawn();
    const ask = connect<Api & Pingable>(thread, this.#handlers);
    const ready = (ask as Ask<Pingable>)("ping", null);
    thread.onCrash((reason) => {
      if (this.#running?.thread === thread) this.stop(`The worker died: ${reason}`);
    });
    return { thread, ask: ask as Ask<Api>, ready, interrupt: () => {} };
  }
}
