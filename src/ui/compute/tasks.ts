import { type DependencyList, useCallback, useEffect, useState } from "react";
import { shallow } from "zustand/shallow";
import { messageOf } from "../../engine/errors.ts";
import type { Watch } from "../../engine/run/runner.ts";
import type { EngineApi } from "../../runtime/engine.worker.ts";
import type { ParamsOf, ResultOf } from "../../runtime/rpc.ts";
import { type Task, useResults } from "./results.ts";
import { background } from "./workers.ts";

/** An asynchronous task. It may `show` a value before it ends, and returns null when there is nothing to do. */
type Run<T> = (signal: AbortSignal, show: (value: T) => void) => Promise<T> | null;

/** Runs an asynchronous task whenever a dependency changes, and aborts the previous run. */
export function useTask<T>(task: Run<T>, dependencies: DependencyList): Task<T> {
  const run = useCallback(task, dependencies);
  const [last, setLast] = useState<{ run?: Run<T>; value?: T; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const show = (value: T): void => void (signal.aborted || setLast({ run, value }));
    const work = run(signal, show);
    if (!work) setLast({ run });
    work?.then(show, (error) => signal.aborted || setLast({ run, error: messageOf(error) }));
    return () => controller.abort();
  }, [run]);
  return { value: last.value, error: last.error, pending: last.run !== run };
}

/**
 * Asks a worker about the selected tool, and again when a parameter changes. It waits for the first verdict and
 * for `params`. In the pool, it goes ahead of the catalog's check.
 */
export function useRequest<Name extends keyof EngineApi>(
  engine: typeof background,
  method: Name,
  params: (ParamsOf<EngineApi, Name> & object) | false | null | undefined,
): Task<ResultOf<EngineApi, Name>> {
  const next = (useResults("hasFirstVerdict").hasFirstVerdict && params) || null;
  const [asked, setAsked] = useState(next);
  if (!isSame(asked, next)) setAsked(next);
  const urgent = engine === background;
  return useTask((signal) => asked && engine.request(method, asked, { signal, urgent }), [method, asked]);
}

/** A parameter may be a new list of the same items. */
function isSame(a: object | null, b: object | null): boolean {
  if (!a || !b) return a === b;
  const [these, those] = [Object.entries(a).flat(), Object.entries(b).flat()];
  return these.length === those.length && these.every((each, at) => shallow(each, those[at]));
}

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
