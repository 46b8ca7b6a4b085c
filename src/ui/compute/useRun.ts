import type { DependencyList } from "react";
import { messageOf } from "../../engine/errors.ts";
import type { Watch } from "../../engine/run/runner.ts";
import { type Progress, watchProgress } from "./progress.ts";
import { useTask } from "./useTask.ts";

export interface RunState<Each, Whole> extends Progress<Each> {
  whole?: Whole;
  error?: string;
  pending: boolean;
}

const STARTING = { results: [], done: 0, total: 0, pending: true };

/** Runs a task on every tool and returns results as they arrive. A changed dependency clears and restarts it. */
export function useRun<Each, Whole>(
  task: (watch: Watch<Each>) => Promise<Whole | undefined> | null,
  dependencies: DependencyList,
): RunState<Each, Whole> {
  const last = useTask<RunState<Each, Whole>>((signal, show) => {
    const watch = watchProgress<Each>(signal, (progress) => show({ ...progress, pending: true }));
    return Promise.resolve(task(watch) ?? undefined).then(
      (whole) => ({ ...watch.finish(), whole, pending: false }),
      (error) => ({ ...watch.finish(), error: messageOf(error), pending: false }),
    );
  }, dependencies);
  return last.value && !last.pending ? last.value : STARTING;
}
