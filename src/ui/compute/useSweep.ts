import { useEffect, useMemo, useState } from "react";
import type { Lru } from "../../engine/cache/lru.ts";
import { type Job, sweep } from "./sweep.ts";

export interface Sweep<T> {
  /** In the order of the jobs; undefined until a job is done. */
  results: (T | undefined)[];
  done: number;
  total: number;
}

/** Shows the results of jobs as they arrive. */
export function useSweep<T>(jobs: Job<T>[], cache: Lru<string, T>): Sweep<T> {
  const known = useMemo(() => jobs.map(({ key }) => cache.get(key)), [jobs, cache]);
  const [progress, setProgress] = useState({ jobs, results: known });
  useEffect(() => {
    const controller = new AbortController();
    void sweep(jobs, cache, {
      signal: controller.signal,
      onProgress: (results) => setProgress({ jobs, results }),
    });
    return () => controller.abort();
  }, [jobs, cache]);

  const results = progress.jobs === jobs ? progress.results : known;
  return useMemo(
    () => ({ results, done: results.filter((result) => result !== undefined).length, total: results.length }),
    [results],
  );
}
