import { type CaseConverter, isOwnCode } from "../../case/case.ts";
import { pick } from "../../engine/json/value.ts";
import type { Setup } from "../../runtime/messages.ts";
import type { OwnCode } from "./results.ts";

export const SETUP_OPTIONS = ["sdk", "danglingRefs", "oneOf", "serverName"] as const;
type SetupOptions = Pick<Setup, (typeof SETUP_OPTIONS)[number]>;

/** The settings that the engine needs to convert a tool. Null if the converter is pasted code that has not run. */
export function setupFor(options: SetupOptions, converter: CaseConverter, ran: OwnCode["ran"]): Setup | null {
  const setup = { converter, ...pick(options, SETUP_OPTIONS) };
  if (!isOwnCode(converter)) return setup;
  const pasted = ran[converter];
  return pasted ? { ...setup, code: pasted.code, zod: pasted.zod } : null;
}
