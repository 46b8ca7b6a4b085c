import { useCallback, useEffect, useMemo, useState } from "react";
import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import type { CallResult } from "../../engine/pipeline/types.ts";
import type { Parsed, Setup, TextProblem, ToolEntry } from "../../runtime/messages.ts";
import { printJson } from "../widgets/print-json.ts";
import { keyOf } from "./setup.ts";
import { type Task, useTask } from "./useTask.ts";
import { foreground } from "./workers.ts";

export interface CallState {
  /** Undefined until the tool's starting sample is there. */
  payload: string | undefined;
  /** Of the last payload that could be read. */
  result: CallResult | undefined;
  /** Why the present one cannot be. */
  problem: TextProblem | undefined;
  /** Why the call could not be followed at all. */
  error: string | undefined;
  pending: boolean;
}

export interface CallInputs {
  tool: ToolEntry | undefined;
  setup: Setup | null;
  blockers: Blocker[];
}

/** One payload through each of the clients. */
export function useCalls(
  { tool, setup, blockers }: CallInputs,
  clients: ClientId[],
  payload: string | undefined,
): Task<Parsed<CallResult[]>> {
  // By content, so that the call is not made again each time the analysis advances.
  const relevant = JSON.stringify(
    clients.flatMap((id) => blockers.find(({ client }) => client === id) ?? []),
  );
  return useTask(
    useCallback(
      (signal) => {
        if (!tool || !setup || payload === undefined) return null;
        const params = { tool, setup, clients, payload, blockers: JSON.parse(relevant) as Blocker[] };
        return foreground.request("call", params, { signal, urgent: true });
      },
      [tool, setup, clients, payload, relevant],
    ),
  );
}

/** The last verdict bridges a short wait. After this long it would pass for the new one. */
const OVERDUE_MS = 1500;

function useIsOverdue(isWaiting: boolean): boolean {
  const [overdue, setOverdue] = useState(false);
  useEffect(() => {
    if (!isWaiting) return setOverdue(false);
    const timer = setTimeout(() => setOverdue(true), OVERDUE_MS);
    return () => clearTimeout(timer);
  }, [isWaiting]);
  return isWaiting && overdue;
}

export function useCall(inputs: CallInputs, client: ClientId, typed: string | undefined): CallState {
  const { tool, setup } = inputs;
  const needsSample = typed === undefined;
  const start = useTask(
    useCallback(
      (signal) => (tool && needsSample ? foreground.request("start", tool, { signal }) : null),
      [tool, needsSample],
    ),
  );
  const sample = useMemo(() => printJson(start.value ?? {}).text, [start.value]);
  const payload = typed ?? (start.pending || !tool ? undefined : sample);

  const clients = useMemo(() => [client], [client]);
  const { value, error, pending } = useCalls(inputs, clients, payload);
  const [shown, setShown] = useState<{ result?: CallResult; subject?: string }>({});
  const subject = useMemo(() => keyOf(tool?.key, setup, client), [tool, setup, client]);
  if (value?.ok && !pending && value.value[0] !== shown.result) setShown({ result: value.value[0], subject });
  // While the payload is broken, the last verdict holds only for the tool and settings that gave it.
  const latest = value?.ok === false && shown.subject !== subject ? undefined : shown.result;

  const isWaiting = pending || payload === undefined;
  const isOverdue = useIsOverdue(isWaiting);
  return {
    payload,
    result: tool && setup && !error && !isOverdue ? latest : undefined,
    problem: value?.ok === false ? value.problem : undefined,
    error,
    pending: isWaiting,
  };
}
