import { inertLine, inertLines } from "../engine/formats/plain-text.ts";

/** Bad usage or input. */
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

export function printJson(value: unknown): void {
  process.stdout.write(`${inertLines(JSON.stringify(value, null, 2))}\n`);
}

/** One line on standard error. */
export function note(line: string): void {
  process.stderr.write(`${inertLine(line)}\n`);
}

export function wantsColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY === true && TERM !== "dumb";
}

const PROGRESS_INTERVAL_MS = 100;

/** Works through `items` in order, with a count on standard error if that is a terminal. */
export async function withProgress<Item, Result>(
  verb: string,
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const show = (text: string): unknown => process.stderr.write(`\r\u001b[K${text}`);
  const isShown = process.stderr.isTTY && process.env.TERM !== "dumb";
  const timer = isShown
    ? setInterval(() => show(`${verb} tool ${results.length + 1} of ${items.length}`), PROGRESS_INTERVAL_MS)
    : undefined;
  try {
    for (const item of items) results.push(await work(item));
    return results;
  } finally {
    clearInterval(timer);
    if (isShown) show("");
  }
}
