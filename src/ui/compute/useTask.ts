import { type DependencyList, useCallback, useEffect, useState } from "react";
import { messageOf } from "../../engine/errors.ts";

export interface Task<T> {
  /** The latest result. It stays while a newer one is computed, so nothing flickers. */
  value?: T;
  error?: string;
  pending: boolean;
}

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
