import { type DependencyList, useCallback, useEffect, useState } from "react";
import { messageOf } from "../../engine/errors.ts";
import type { Watch } from "../../engine/run/runner.ts";
import { type Progress, watchProgress } from "./progress.ts";

/** Work on every tool of a catalog. Returns null when there is nothing to do. */
type CatalogRun<Each, Whole> = (watch: Watch<Each>) => Promise<Whole> | null;

export interface RunState<Each, Whole> extends Progress<Each> {
  whole?: Whole;
  error?: string;
  pending: boolean;
}

const STARTING = { results: [], done: 0, total: 0, pending: true };

/** Runs a task on every tool and returns results as they arrive. A changed dependency clears and restarts it. */
export function useRun<Each, Whole>(
  task: CatalogRun<Each, Whole>,
  dependencies: DependencyList,
): RunState<Each, Whole> {
  const run = useCallback(task, dependencies);
  const [last, setLast] = useState<{ run: typeof run; state: RunState<Each, Whole> }>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const show = (state: RunState<Each, Whole>): void => void (signal.aborted || setLast({ run, state }));
    const watch = watchProgress<Each>(signal, (progress) => show({ ...progress, pending: true }));
    Promise.resolve(run(watch) ?? undefined).then(
      (whole) => show({ ...watch.finish(), whole, pending: false }),
      (error) => show({ ...watch.finish(), error: messageOf(error), pending: false }),
    );
    return () => controller.abort();
  }, [run]);
  return last?.run === run ? last.state : STARTING;
}
