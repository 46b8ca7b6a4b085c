import type { AskSandbox } from "../sandbox/protocol.ts";
import { type Ask, connect } from "./rpc.ts";

/** Pasted code runs in a frame, which only the page can reach. */
export interface PageApi {
  sandbox: AskSandbox;
}

let ask: Ask<PageApi>;

export function servePage(handlers: object): void {
  ask = connect<PageApi>(
    {
      post: (message) => self.postMessage(message),
      listen: (receive) => self.addEventListener("message", (event) => receive(event.data)),
    },
    handlers,
  );
}

export const askSandbox: AskSandbox = (request) => ask("sandbox", request);
