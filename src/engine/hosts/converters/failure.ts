import { messageOf } from "../../errors.ts";

export interface ConversionFailure {
  message: string;
  /** Into the source schema; empty when the converter gives no location. */
  pointer: string;
}

export function failureOf(error: unknown): ConversionFailure {
  const pointer = error instanceof Error && "pointer" in error ? error.pointer : "";
  return { message: messageOf(error), pointer: typeof pointer === "string" ? pointer : "" };
}
