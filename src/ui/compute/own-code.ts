import type { OwnCodeId } from "../../case/case.ts";
import { messageOf } from "../../engine/errors.ts";
import { summarize } from "../../runtime/entries.ts";
import { catalogOfCode } from "../../sandbox/catalog.ts";
import type { PastedCode } from "../../sandbox/protocol.ts";
import { sdkImportedBy } from "../../sandbox/recognize.ts";
import { caseStore } from "../state/case-store.ts";
import { type CodeProblem, currentResults, type RanCode, resultStore } from "./results.ts";
import { loadSandbox } from "./workers.ts";

/** Runs pasted code in the sandbox; false if it fails. Pass new code only when the user has pressed Run. */
export async function runOwnCode(id: OwnCodeId, code: string): Promise<boolean> {
  const { codeScope, selection } = caseStore.getState();
  resultStore.setState(({ own }) => ({ own: { ...own, running: true } }));
  const { loaded, problem } = await load({ id, code, zod: selection.zod, sdk: selection.sdk });
  if (caseStore.getState().codeScope !== codeScope) return false;
  const { ran, problems } = currentResults().own;
  // If an edit fails, keep the last results. If the same code fails under another zod or SDK, drop them.
  const { [id]: last, ...others } = ran;
  const kept = loaded ?? (last?.code === code ? undefined : last);
  resultStore.setState({
    own: {
      ran: kept === last ? ran : { ...others, ...(kept && { [id]: kept }) },
      problems: { ...problems, [id]: problem },
      running: false,
    },
  });
  return loaded !== undefined;
}

async function load(pasted: PastedCode): Promise<{ loaded?: RanCode; problem?: CodeProblem }> {
  try {
    const result = await (await loadSandbox()).load(pasted);
    if (!result.ok) return { problem: result };
    const { listed, inside, gaps } = result;
    const catalog = listed && summarize(catalogOfCode(result));
    const ownSdk = pasted.id === "own-server" ? sdkImportedBy(pasted.code) : undefined;
    return { loaded: { ...pasted, catalog, inside, gaps, ownSdk } };
  } catch (error) {
    return { problem: { message: messageOf(error), line: null, column: null } };
  }
}
