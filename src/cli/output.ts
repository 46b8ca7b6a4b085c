import { fstatSync, writeFileSync } from "node:fs";
import { messageOf } from "../engine/errors.ts";
import { inertLine, inertLines } from "../engine/formats/plain-text.ts";
import { type Digits, stringifyExact } from "../engine/json/digits.ts";
import type { Json } from "../engine/json/value.ts";
import type { Watch } from "../engine/run/runner.ts";

export class InputError extends Error {
  override readonly name = "InputError";
  /** Lines to show below the message. */
  readonly details: string[];

  constructor(message: string, details: string[] = []) {
    super(message);
    this.details = details;
  }
}

export const EXIT = { findings: 1, badInput: 2 } as const;

/** Writes all of `text` to standard output, or throws. */
export function print(text: string): void {
  // Node's stream for a file does not report a partial write, as on a full disk.
  if (!fstatSync(process.stdout.fd).isFile()) return void process.stdout.write(text);
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    throw new InputError(`The output could not be written whole: ${messageOf(error)}`);
  }
}

export function printJson(value: unknown, digits?: Digits): void {
  print(`${inertLines(stringifyExact(value as Json, digits, "  "))}\n`);
}

/** Prints one line to standard error, with control characters made harmless. */
export function note(line: string): void {
  process.stderr.write(`${inertLine(line)}\n`);
}

export function wantsColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY === true && TERM !== "dumb";
}

const PROGRESS_INTERVAL_MS = 100;

/** Runs work on a catalog's tools, with a count on standard error if that is a terminal. */
export async function withProgress<Result>(
  verb: string,
  work: (watch: Watch<unknown>) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return work({});
  let [done, line] = [0, `${verb} tool 1`];
  const show = (text: string): unknown => process.stderr.write(`\r\u001b[K${text}`);
  const timer = setInterval(() => show(line), PROGRESS_INTERVAL_MS);
  try {
    return await work({
      onResult(_result, _index, total) {
        line = `${verb} tool ${Math.min(++done + 1, total)} of ${total}`;
      },
    });
  } finally {
    clearInterval(timer);
    show("");
  }
}
