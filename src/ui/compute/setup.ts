import { type CaseConverter, isOwnCode } from "../../case/case.ts";
import type { Setup } from "../../runtime/messages.ts";
import type { OwnCode } from "./results.ts";

export type SetupOptions = Pick<Setup, "sdk" | "danglingRefs" | "oneOf" | "serverName">;

/** Null for pasted code that has not run. */
export function setupFor(options: SetupOptions, converter: CaseConverter, ran: OwnCode["ran"]): Setup | null {
  const { sdk, danglingRefs, oneOf, serverName } = options;
  const setup = { converter, sdk, danglingRefs, oneOf, serverName };
  if (!isOwnCode(converter)) return setup;
  const pasted = ran[converter];
  return pasted ? { ...setup, code: pasted.code, zod: pasted.zod } : null;
}
