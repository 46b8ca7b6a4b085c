import { messageOf } from "../../errors.ts";

export interface ConversionFailure {
  message: string;
  /** A JSON Pointer into the input or output schema as the author wrote it. Empty if the location is unknown. */
  pointer: string;
  /** True if a real server's `tools/list` fails, and so every tool is lost. */
  failsList?: boolean;
}

export function failureOf(error: unknown): ConversionFailure {
  const pointer = error instanceof Error && "pointer" in error ? error.pointer : "";
  return { message: messageOf(error), pointer: typeof pointer === "string" ? pointer : "" };
}
