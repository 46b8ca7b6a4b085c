export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A task ran past its time limit. */
export class TimeLimitError extends Error {
  override readonly name = "TimeLimitError";
}
