import { messageOf } from "../engine/errors.ts";

/** One end of a message channel: a Web Worker, a Node worker thread, or their inner sides. */
export interface Port {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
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
  | { kind: "error"; id: number; message: string };

/** Answers the other end's requests from `handlers`, and gives the means to ask it in turn. */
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
      post({ kind: "error", id, message: messageOf(error) });
    }
  };

  port.listen((data) => {
    const message = data as Message;
    if (message.kind === "request") return void answer(message.id, message.method, message.params);
    const request = waiting.get(message.id);
    waiting.delete(message.id);
    if (message.kind === "result") request?.resolve(message.result as never);
    else request?.reject(new Error(message.message));
  });

  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, { resolve, reject });
      post({ kind: "request", id, method, params });
    });
}
