import { useCallback, useMemo, useState } from "react";
import type { OwnCodeId } from "../../case/case.ts";
import { messageOf } from "../../engine/errors.ts";
import { toEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { askSandbox } from "./workers.ts";

export interface CodeProblem {
  message: string;
  line: number | null;
  column: number | null;
}

export interface OwnCode {
  /** The code that last ran well. Nothing else ever reaches the sandbox. */
  ran: Partial<Record<OwnCodeId, { code: string; tools: ToolEntry[] }>>;
  problems: Partial<Record<OwnCodeId, CodeProblem>>;
  running: boolean;
  run(id: OwnCodeId, code: string): Promise<boolean>;
}

const NOTHING = { scope: "", ran: {}, problems: {} };

/** Pressing Run holds within one scope, so code in the next link waits for its own. */
export function useOwnCode(scope: string): OwnCode {
  const [last, setLast] = useState<Pick<OwnCode, "ran" | "problems"> & { scope: string }>(NOTHING);
  const [running, setRunning] = useState(false);

  const run = useCallback(
    async (id: OwnCodeId, code: string): Promise<boolean> => {
      setRunning(true);
      const result = await import("../../sandbox/remote.ts")
        .then(({ loadOwnCode }) => loadOwnCode(askSandbox, id, code))
        .catch((error) => ({ ok: false as const, message: messageOf(error), line: null, column: null }));
      setLast((previous) => {
        const { ran, problems } = previous.scope === scope ? previous : NOTHING;
        return {
          scope,
          ran: result.ok ? { ...ran, [id]: { code, tools: result.tools.map(toEntry) } } : ran,
          problems: { ...problems, [id]: result.ok ? undefined : result },
        };
      });
      setRunning(false);
      return result.ok;
    },
    [scope],
  );

  const { ran, problems } = last.scope === scope ? last : NOTHING;
  return useMemo(() => ({ ran, problems, running, run }), [ran, problems, running, run]);
}
