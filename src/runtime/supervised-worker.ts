import { messageOf, StoppedError, TimeLimitError } from "../engine/errors.ts";
import { type Ask, connect, type Methods, type Port } from "./rpc.ts";

/** Something that answers requests and can be ended: a thread, a sandbox frame or a server's process. */
export interface Remote<Api extends Methods<Api>> {
  ask: Ask<Api>;
  /** Resolves when it has loaded. Loading does not count against a request's time limit. */
  ready: Promise<unknown>;
  /** Resolves with a message if it ends by itself. */
  crashed: Promise<string>;
  stop(): void;
}

/** A Web Worker or a Node worker thread. It must answer `ping`. */
export type Thread = Port & Pick<Remote<object>, "crashed" | "stop">;

interface Pingable {
  ping(params: null): null;
}

/** Connects to a thread, to send it requests. `handlers` answer the requests that the thread sends back. */
export function connectThread<Api extends Methods<Api>>(thread: Thread, handlers?: object): Remote<Api> {
  const ask = connect<Api & Pingable>(thread, handlers);
  const ready = (ask as Ask<Pingable>)("ping", null);
  return { ask: ask as Ask<Api>, ready, crashed: thread.crashed, stop: thread.stop };
}

export interface TimeLimit {
  timeLimitMs: number;
  /** A sentence on the usual cause of a time-out. */
  timeoutHint: string;
}

/** A restart loses the worker's caches, so a cancelled request gets this long to finish. */
const CANCEL_CHECK_MS = 1000;

/** One worker, from its start until it is stopped or dies. It takes one request at a time. */
export class SupervisedWorker<Api extends Methods<Api>> {
  /** Resolves when the worker has loaded, or has failed to. */
  readonly ready: Promise<unknown>;
  readonly #remote: Remote<Api>;
  #stopped: StoppedError | undefined;
  #interrupt: (error: StoppedError) => void = () => {};

  constructor(remote: Remote<Api>) {
    this.#remote = remote;
    this.ready = this.#unlessStopped(remote.ready).catch((error) => this.stop(messageOf(error)));
    void remote.crashed.then((message) => this.stop(message));
  }

  get isStopped(): boolean {
    return this.#stopped !== undefined;
  }

  async run<Result>(
    request: (ask: Ask<Api>) => Promise<Result>,
    { timeLimitMs, timeoutHint }: TimeLimit,
    signal?: AbortSignal,
  ): Promise<Result> {
    if (this.#stopped) throw this.#stopped;
    const reason = `It was stopped after ${timeLimitMs / 1000} s. ${timeoutHint}`;
    const timer = setTimeout(() => this.#end(new TimeLimitError(reason)), timeLimitMs);
    const cancelCheck = signal && setInterval(() => signal.aborted && this.stop(), CANCEL_CHECK_MS);
    try {
      return await this.#unlessStopped(request(this.#remote.ask));
    } finally {
      clearTimeout(timer);
      clearInterval(cancelCheck);
    }
  }

  stop(reason = "The work was cancelled."): void {
    this.#end(new StoppedError(reason));
  }

  #end(error: StoppedError): void {
    if (this.#stopped) return;
    this.#stopped = error;
    this.#remote.stop();
    this.#interrupt(error);
  }

  #unlessStopped<Result>(answer: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      answer.then(resolve, reject);
    });
  }
}
