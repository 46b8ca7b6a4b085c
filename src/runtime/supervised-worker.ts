import { TimeLimitError } from "../engine/errors.ts";
import { type Ask, connect, type Methods, type Port } from "./rpc.ts";

export interface Thread extends Port {
  onCrash(report: (reason: string) => void): void;
  stop(): void;
}

/** Every supervised worker answers `ping`, so that the time it takes to load counts against no request. */
export interface Pingable {
  ping(params: null): null;
}

/** The worker died or was cancelled. The next request gets a new one. */
export class StoppedError extends Error {
  override readonly name = "StoppedError";
}

/** A restart costs the worker its caches, so a stale request that ends sooner than this is left to end. */
const STALE_CHECK_MS = 1000;

/** One worker, from its start until it is stopped or dies. It takes one request at a time. */
export class SupervisedWorker<Api extends Methods<Api>> {
  /** Settles when the worker has loaded, or has failed to. */
  readonly ready: Promise<unknown>;
  readonly #thread: Thread;
  readonly #ask: Ask<Api>;
  #stopped: Error | undefined;
  #interrupt: (error: Error) => void = () => {};

  /** `handlers` answer what the worker asks in turn. */
  constructor(thread: Thread, handlers: object) {
    const ask = connect<Api & Pingable>(thread, handlers);
    this.#thread = thread;
    this.#ask = ask as Ask<Api>;
    this.ready = this.#unlessStopped((ask as Ask<Pingable>)("ping", null)).catch(() => {});
    thread.onCrash((reason) => this.stop(`The worker died: ${reason}`));
  }

  get isStopped(): boolean {
    return this.#stopped !== undefined;
  }

  async run<Result>(
    request: (ask: Ask<Api>) => Promise<Result>,
    timeLimitMs: number,
    signal: AbortSignal | undefined,
  ): Promise<Result> {
    if (this.#stopped) throw this.#stopped;
    const reason = `It was stopped after ${timeLimitMs / 1000} s. The usual cause is a \`pattern\` that backtracks without end.`;
    const timer = setTimeout(() => this.#end(new TimeLimitError(reason)), timeLimitMs);
    const watch = signal && setInterval(() => signal.aborted && this.stop(), STALE_CHECK_MS);
    try {
      return await this.#unlessStopped(request(this.#ask));
    } finally {
      clearTimeout(timer);
      clearInterval(watch);
    }
  }

  stop(reason = "The work was cancelled."): void {
    this.#end(new StoppedError(reason));
  }

  #end(error: Error): void {
    if (this.#stopped) return;
    this.#stopped = error;
    this.#thread.stop();
    this.#interrupt(this.#stopped);
  }

  #unlessStopped<Result>(answer: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      answer.then(resolve, reject);
    });
  }
}
