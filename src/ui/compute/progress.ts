import type { Watch } from "../../engine/run/runner.ts";

export interface Progress<T> {
  /** One result for each tool, in catalog order; undefined until that tool is done. */
  results: (T | undefined)[];
  done: number;
  total: number;
}

const REDRAW_MS = 150;

/** Collects results tool by tool, and limits how often they are reported. `finish` makes the last report. */
export function watchProgress<T>(
  signal: AbortSignal,
  report: (progress: Progress<T>) => void,
): Watch<T> & { finish(): Progress<T> } {
  const results: (T | undefined)[] = [];
  let done = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const take = (): Progress<T> => {
    clearTimeout(timer);
    timer = undefined;
    return { results: [...results], done, total: results.length };
  };
  return {
    signal,
    finish: take,
    onResult(result, index, total) {
      results.length = total;
      results[index] = result;
      done++;
      timer ??= setTimeout(() => signal.aborted || report(take()), REDRAW_MS);
    },
  };
}
