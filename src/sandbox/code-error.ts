/** The name that pasted code has in stack traces. */
export const SOURCE_NAME = "wiretype-pasted-code.js";

/** An error in pasted code. Lines and columns count from 1. */
export class CodeError extends Error {
  override readonly name = "CodeError";
  /** The message without its line. */
  readonly reason: string;
  readonly line: number | null;
  readonly column: number | null;

  constructor(reason: string, line: number | null, column: number | null = null) {
    super(line === null ? reason : `Line ${line}: ${reason}`);
    this.reason = reason;
    this.line = line;
    this.column = column;
  }
}

/** The lines of pasted code in an error's stack trace, innermost first. */
export function pastedLinesOf(error: Error | undefined): number[] {
  const frames = String(error?.stack).split(`${SOURCE_NAME}:`).slice(1);
  return frames.map((frame) => Number.parseInt(frame, 10)).filter((line) => line > 0);
}

/** Converts anything thrown to a CodeError, with the line from its stack. No column: compiling moves columns. */
export function toCodeError(thrown: unknown): CodeError {
  if (thrown instanceof CodeError) return thrown;
  if (!(thrown instanceof Error)) {
    const isObject = typeof thrown === "object" && thrown !== null;
    const what = isObject ? "an object that is not an error" : `\`${String(thrown)}\``;
    return new CodeError(`The code threw ${what}.`, null);
  }
  const [line = null] = pastedLinesOf(thrown);
  // The compiler's name for the import means nothing to the author.
  const reason = String(thrown.message).replace(/\b(_zod|_v[34])\d*\.(z\.|default\.)?/g, "z.");
  return new CodeError(reason || `The code threw an empty ${thrown.name}.`, line);
}
