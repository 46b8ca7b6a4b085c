import type { Lru } from "../../engine/cache/lru.ts";
import { messageOf } from "../../engine/errors.ts";

export interface Job<T> {
  /** Equal keys give equal results, so an edit redoes only what it changed. */
  key: string;
  run(signal: AbortSignal): Promise<T>;
  /** The result of a job that ran out of time or failed. */
  stopped(reason: string): T;
}

interface SweepOptions<T> {
  signal: AbortSignal;
  /** The job to do next, out of its turn. */
  wanted?(): number;
  /** Results are in the order of the jobs; undefined until a job is done. */
  onProgress(results: (T | undefined)[]): void;
}

const REDRAW_MS = 150;

/** Works through the jobs that the cache does not hold, one by one. */
export async function sweep<T>(
  jobs: Job<T>[],
  cache: Lru<string, T>,
  { signal, wanted, onProgress }: SweepOptions<T>,
): Promise<(T | undefined)[]> {
  const results = jobs.map(({ key }) => cache.get(key));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const report = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (!signal.aborted) onProgress([...results]);
  };
  const finish = async (index: number): Promise<void> => {
    const job = jobs[index];
    if (!job || results[index] !== undefined) return;
    const result = await job.run(signal).catch((error) => job.stopped(messageOf(error)));
    if (signal.aborted) return;
    results[index] = result;
    cache.set(job.key, result);
    timer ??= setTimeout(report, REDRAW_MS);
  };
  report();
  for (let index = 0; index < jobs.length && !signal.aborted; index++) {
    await finish(wanted?.() ?? index);
    await finish(index);
  }
  if (timer !== undefined) report();
  return results;
}
