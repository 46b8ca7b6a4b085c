import { PAYLOAD_NOUNS } from "../../case/case.ts";
import { redact } from "../../engine/findings/redact.ts";
import type { Json } from "../../engine/json/value.ts";
import { isFromLog, stepsOf } from "../../engine/pipeline/steps.ts";
import { START, send } from "../compute/call.ts";
import { blockersOfCall, type CallState, isResult, type Results } from "../compute/results.ts";
import { foreground } from "../compute/workers.ts";
import { showsTool } from "../layout/scope.ts";
import { caseStore, currentSelection } from "../state/case-store.ts";
import { printJson } from "../widgets/print-json.ts";

function verdictKey({ result }: CallState): string {
  const issues = result && (isResult(result) ? result.returnedIssues : result.intendedIssues);
  const { rule, pointer } = result?.subject.firing ?? {};
  const [first] = result ? stepsOf(result, result.subject.isServerReal) : [];
  return [result?.outcome, first?.status, rule?.id, pointer, issues?.[0]?.message].join();
}

/** The call or result on screen, with no recorded text and the same verdict. None if only the server can repeat that. */
export async function redactedCall({ tool, setup, call, analysis }: Results): Promise<CallState> {
  if (
    !tool ||
    !setup ||
    !call.payload ||
    !call.result ||
    isFromLog(call.result) ||
    !showsTool(caseStore.getState())
  )
    return { payload: undefined, pending: false };
  const { client, direction, shownFinding } = currentSelection();
  const [kind, blockers] = [PAYLOAD_NOUNS[direction], blockersOfCall(analysis, tool, shownFinding)];
  const params = { tool, setup, shownFinding, kind, blockers, clients: [client] };
  const sendJson = (json: Json): Promise<CallState> => send({ ...params, payload: printJson(json).text });
  const shows = async (json: Json): Promise<boolean> => verdictKey(await sendJson(json)) === verdictKey(call);
  // The sample is a success, so an error takes no part of it.
  const isError = isResult(call.result) && call.result.returned.isError;
  const sample = isError ? undefined : await foreground.request(START[direction], tool);
  // The sample's text repeats its data, which would make a lost answer look like another problem.
  const isLost = direction === "output" && call.result.outcome === "altered";
  const parts = isLost ? { ...sample, content: [] } : sample;
  const copy = await redact(JSON.parse(call.payload), shows, tool.json, parts);
  if (copy !== undefined && (await shows(copy))) return sendJson(copy);
  throw new Error(`With its text replaced, this ${kind} gets another verdict. Choose another sample.`);
}
