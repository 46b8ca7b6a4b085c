import type { OwnerApi } from "./messages.ts";
import { type Ask, connect, messagePort } from "./rpc.ts";

/** Answers the page's requests in a Web Worker, and returns the function that asks the page. */
export function servePage(handlers: object): Ask<OwnerApi> {
  return connect<OwnerApi>(messagePort(self), handlers);
}
