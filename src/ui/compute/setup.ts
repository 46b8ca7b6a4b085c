import { type CaseConverter, isOwnCode } from "../../case/case.ts";
import type { Setup } from "../../runtime/messages.ts";
import type { OwnCode } from "./results.ts";

export type SetupOptions = Omit<Setup, "converter" | "code">;

/** Null for pasted code that has not run. */
export function setupFor(options: SetupOptions, converter: CaseConverter, ran: OwnCode["ran"]): Setup | null {
  const { sdk, danglingRefs, oneOf, serverName } = options;
  const setup = { converter, sdk, danglingRefs, oneOf, serverName };
  if (!isOwnCode(converter)) return setup;
  const code = ran[converter]?.code;
  return code === undefined ? null : { ...setup, code };
}
