export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of `work`, or undefined if it throws. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A worker, the sandbox or a server gave no answer. What it was asked is not checked: never treat this as a verdict. */
export class StoppedError extends Error {
  override readonly name: string = "StoppedError";
}

/** A task ran past its time limit. */
export class TimeLimitError extends StoppedError {
  override readonly name = "TimeLimitError";
}
