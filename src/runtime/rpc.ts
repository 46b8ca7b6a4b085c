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

/** Answers the other end's requests from `handlers`, and returns the function that sends it requests. */
export function connect<Remote extends Methods<Remote>>(port: Port, handlers: object = {}): Ask<Remote> {
  const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  const post = (message: Message): void => port.post(message);
  let nextId = 0;

  const answer = async (id: number, method: string, params: unknown): Promise<void> => {
    try {
      const handler = (handlers as Record<string, (params: unknown) => unknown>)[method];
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
