import type { OwnCodeId } from "../../case/case.ts";
import { messageOf } from "../../engine/errors.ts";
import { toEntry } from "../../runtime/entries.ts";
import { caseStore } from "../state/case-store.ts";
import { currentResults, resultStore } from "./results.ts";
import { askSandbox } from "./workers.ts";

/** Only a press of Run may call this. False when the code has a problem. */
export async function runOwnCode(id: OwnCodeId, code: string): Promise<boolean> {
  const { codeScope } = caseStore.getState();
  resultStore.setState(({ own }) => ({ own: { ...own, running: true } }));
  const result = await import("../../sandbox/remote.ts")
    .then(({ loadOwnCode }) => loadOwnCode(askSandbox, id, code))
    .catch((error) => ({ ok: false as const, message: messageOf(error), line: null, column: null }));
  if (caseStore.getState().codeScope !== codeScope) return false;
  const { ran, problems } = currentResults().own;
  resultStore.setState({
    own: {
      ran: result.ok ? { ...ran, [id]: { code, tools: result.tools.map(toEntry) } } : ran,
      problems: { ...problems, [id]: result.ok ? undefined : result },
      running: false,
    },
  });
  return result.ok;
}
