import { messageOf, StoppedError, TimeLimitError } from "../engine/errors.ts";

/** One end of a message channel: to a worker, a thread, the sandbox or a process. */
export interface Port {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
}

interface MessageTarget {
  postMessage(message: unknown): void;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
}

/** For a Web Worker, its `self`, or a `MessagePort`. */
export function messagePort(target: MessageTarget): Port {
  return {
    post: (message) => target.postMessage(message),
    listen: (receive) => target.addEventListener("message", (event) => receive(event.data)),
  };
}

type SerializedError = Pick<Error, "name" | "message">;

export function serializeError(error: unknown): SerializedError {
  return { name: error instanceof Error ? error.name : "Error", message: messageOf(error) };
}

/** Rebuilds an error from a message. It keeps the two classes that mark a tool as not checked. */
export function deserializeError({ name, message }: SerializedError): Error {
  if (name === "TimeLimitError") return new TimeLimitError(message);
  return name === "StoppedError" ? new StoppedError(message) : new Error(message);
}

/** Methods that take one plain-JSON argument. */
export type Methods<Api> = { [Name in keyof Api]: (params: never) => unknown };
export type ParamsOf<Api extends Methods<Api>, Name extends keyof Api> = Parameters<Api[Name]>[0];
export type ResultOf<Api extends Methods<Api>, Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;

export type Ask<Api extends Methods<Api>> = <Name extends keyof Api & string>(
  method: Name,
  params: ParamsOf<Api, Name>,
) => Promise<ResultOf<Api, Name>>;

type Message =
  | { kind: "request"; id: number; method: string; params: unknown }
  | { kind: "result"; id: number; result: unknown }
  | { kind: "error"; id: number; error: SerializedError };

/** Answers `ping` and the requests that `handlers` has, and returns the function that asks the other end. */
export function connect<Api extends Methods<Api>>(port: Port, handlers: object = {}): Ask<Api> {
  const methods: Record<string, (params: unknown) => unknown> = { ...handlers, ping: () => null };
  const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  const post = (message: Message): void => port.post(message);
  let nextId = 0;

  const answer = async (id: number, method: string, params: unknown): Promise<void> => {
    try {
      const handler = methods[method];
      if (!handler) throw new Error(`No handler for "${method}".`);
      post({ kind: "result", id, result: await handler(params) });
    } catch (error) {
      post({ kind: "error", id, error: serializeError(error) });
    }
  };

  port.listen((data) => {
    const message = data as Message;
    if (message.kind === "request") return void answer(message.id, message.method, message.params);
    const request = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.kind === "result") request?.resolve(message.result as never);
    else request?.reject(deserializeError(message.error));
  });

  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, { resolve, reject });
      post({ kind: "request", id, method, params });
    });
}

/** Something that answers requests and can be ended: a thread, a sandbox frame or a server's process. */
export interface Remote<Api extends Methods<Api>> {
  ask: Ask<Api>;
  /** Resolves when it has loaded. Loading does not count against a request's time limit. */
  ready: Promise<unknown>;
  /** Resolves with a message if it ends by itself. */
  crashed: Promise<string>;
  stop(): void;
}

/** A Web Worker or a Node worker thread. */
export type Thread = Port & Pick<Remote<object>, "crashed" | "stop">;

type Pingable = { ping(params: null): null };

/** Connects to a thread, to send it requests. `handlers` answer the requests that the thread sends back. */
export function connectThread<Api extends Methods<Api>>(thread: Thread, handlers?: object): Remote<Api> {
  const ask = connect<Api & Pingable>(thread, handlers);
  const ready = (ask as Ask<Pingable>)("ping", null);
  return { ask: ask as Ask<Api>, ready, crashed: thread.crashed, stop: thread.stop };
}

/** Handlers whose module is loaded by the first request for one, so that a worker starts quickly. */
export function onDemand<Module extends Methods<Module>, Name extends keyof Module>(
  load: () => Promise<Module>,
  names: Name[],
): Pick<Module, Name> {
  const forward = (name: Name) => async (params: never) => (await load())[name]?.(params);
  return Object.fromEntries(names.map((name) => [name, forward(name)])) as unknown as Pick<Module, Name>;
}
