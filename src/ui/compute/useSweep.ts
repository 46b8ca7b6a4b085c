import { useEffect, useMemo, useRef, useState } from "react";
import type { Lru } from "../../engine/cache/lru.ts";
import { messageOf } from "../../engine/errors.ts";

export interface Job<T> {
  /** Equal keys give equal results, so an edit redoes only what it changed. */
  key: string;
  run(signal: AbortSignal): Promise<T>;
  /** The result of a job that ran out of time or failed. */
  stopped(reason: string): T;
}

export interface Sweep<T> {
  /** In the order of the jobs; undefined until a job is done. */
  results: (T | undefined)[];
  done: number;
  total: number;
}

const REDRAW_MS = 150;

/** Works through jobs one by one, `first` before the rest, and shows results as they arrive. */
export function useSweep<T>(jobs: Job<T>[], cache: Lru<string, T>, first = 0): Sweep<T> {
  const known = useMemo(() => jobs.map(({ key }) => cache.get(key)), [jobs, cache]);
  const [progress, setProgress] = useState({ jobs, results: known });
  const wanted = useRef(first);
  useEffect(() => {
    wanted.current = first;
  }, [first]);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const results = [...known];
    let timer: number | undefined;
    const redraw = (): void => {
      clearTimeout(timer);
      timer = undefined;
      setProgress({ jobs, results: [...results] });
    };
    const finish = async (index: number): Promise<void> => {
      const job = jobs[index];
      if (!job || results[index] !== undefined) return;
      const result = await job.run(signal).catch((error) => job.stopped(messageOf(error)));
      if (signal.aborted) return;
      results[index] = result;
      cache.set(job.key, result);
      timer ??= window.setTimeout(redraw, REDRAW_MS);
    };
    void (async () => {
      for (let index = 0; index < jobs.length && !signal.aborted; index++) {
        await finish(wanted.current);
        await finish(index);
      }
      if (!signal.aborted && timer !== undefined) redraw();
    })();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [jobs, known, cache]);

  const results = progress.jobs === jobs ? progress.results : known;
  return useMemo(
    () => ({ results, done: results.filter((result) => result !== undefined).length, total: results.length }),
    [results],
  );
}
