import { useRef } from "react";
import { shallow } from "zustand/shallow";
import type { EngineApi } from "../../runtime/engine.worker.ts";
import type { ParamsOf, ResultOf } from "../../runtime/rpc.ts";
import { useResults } from "./results.ts";
import { type Task, useTask } from "./useTask.ts";
import { background } from "./workers.ts";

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
  const last = useRef(next);
  if (!isSame(last.current, next)) last.current = next;
  const urgent = engine === background;
  return useTask(
    (signal) => next && engine.request(method, next, { signal, urgent }),
    [method, last.current],
  );
}

/** A parameter may be a new list of the same items. */
function isSame(a: object | null, b: object | null): boolean {
  if (!a || !b) return a === b;
  return (
    shallow(Object.keys(a), Object.keys(b)) &&
    Object.values(a).every((value, at) => shallow(value, Object.values(b)[at]))
  );
}
