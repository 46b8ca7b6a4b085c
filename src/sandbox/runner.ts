import { Lru } from "../engine/cache/lru.ts";
import { messageOf } from "../engine/errors.ts";
import { failure, type SandboxFailure, type SandboxReply, type SandboxRequest } from "./protocol.ts";
import { readReply } from "./reply.ts";

/** A place where code runs apart from the page. It sends one message when ready, then one for each request. */
export interface Realm {
  post(request: SandboxRequest): void;
  listen(receive: (message: unknown) => void): void;
  close(): void;
}

const TIME_LIMIT_SECONDS = 3;
const START_LIMIT_SECONDS = 20;
/** After this many in a row, the code is taken to hang on everything. */
const MAX_TIMEOUTS = 3;
const SILENCE = Symbol("no answer");

const TOO_SLOW = `The code was stopped after ${TIME_LIMIT_SECONDS} seconds`;

/** Runs one piece of code, a request at a time, and replaces its realm when it does not answer. */
export class Runner {
  readonly #open: () => Promise<Realm>;
  readonly #timedOut = new Lru<string, SandboxFailure>(16);
  #realm: Realm | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #receive: ((message: unknown) => void) | undefined;
  #timeoutsInARow = 0;
  /** Once set, the answer to every request. */
  #verdict: SandboxFailure | undefined;

  constructor(open: () => Promise<Realm>) {
    this.#open = open;
  }

  ask(request: SandboxRequest): Promise<SandboxReply> {
    const reply = this.#queue
      .then(() => this.#serve(request))
      .catch((error) => failure(`The sandbox did not start: ${messageOf(error)}`));
    this.#queue = reply;
    return reply;
  }

  dispose(): void {
    this.#verdict = failure("The code was stopped before it answered.");
    this.#close();
  }

  async #serve(request: SandboxRequest): Promise<SandboxReply> {
    const key = JSON.stringify(request);
    const known = this.#verdict ?? this.#timedOut.get(key);
    if (known) return known;
    if (!this.#realm) await this.#start(request);
    const message = this.#verdict ? SILENCE : await this.#exchange(request);
    if (this.#verdict) return this.#verdict;
    if (message !== SILENCE) {
      this.#timeoutsInARow = 0;
      return readReply(message);
    }
    const stopped = failure(`${TOO_SLOW}; it may be in an endless loop.`);
    this.#timedOut.set(key, stopped);
    if (++this.#timeoutsInARow >= MAX_TIMEOUTS) {
      this.#verdict = failure(
        `${TOO_SLOW}, ${MAX_TIMEOUTS} times in a row, and is not run again until it changes.`,
      );
    }
    return stopped;
  }

  /** The code is loaded in a step of its own, so that a loop at its top level is met once and not for each tool. */
  async #start({ id, code, zod, sdk }: SandboxRequest): Promise<void> {
    const realm = await this.#open();
    if (this.#verdict) return realm.close();
    this.#realm = realm;
    // A message that nobody asked for comes from code that has taken over the channel.
    realm.listen((message) => (this.#receive ? this.#receive(message) : this.#close()));
    if ((await this.#next(START_LIMIT_SECONDS)) === SILENCE) {
      if (this.#verdict) return;
      throw new Error("its frame gave no answer.");
    }
    if ((await this.#exchange({ kind: "load", id, code, zod, sdk })) === SILENCE) {
      this.#verdict ??= failure(`${TOO_SLOW} while it was loading; it may be in an endless loop.`);
    }
  }

  #exchange(request: SandboxRequest): Promise<unknown> {
    this.#realm?.post(request);
    return this.#next(TIME_LIMIT_SECONDS);
  }

  #next(seconds: number): Promise<unknown> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#close(), seconds * 1000);
      this.#receive = (message) => {
        clearTimeout(timer);
        this.#receive = undefined;
        resolve(message);
      };
    });
  }

  #close(): void {
    this.#realm?.close();
    this.#realm = undefined;
    this.#receive?.(SILENCE);
  }
}
