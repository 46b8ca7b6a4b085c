import { PAYLOAD_NOUNS, typedFor } from "../../case/case.ts";
import { hasFailed } from "../../engine/catalog/types.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import { messageOf } from "../../engine/errors.ts";
import type { PayloadRequest } from "../../runtime/handlers/calls.ts";
import { type PageSelection, setFocus } from "../state/case-store.ts";
import { type Statement, statementOf } from "../verdict/outcome.ts";
import { printJson } from "../widgets/print-json.ts";
import { addEffect } from "./effects.ts";
import { blockersOfCall, type CallState, currentResults, isResult, type Results } from "./results.ts";
import { foreground } from "./workers.ts";

/** How long the old verdict stays on screen while a new one is computed. This prevents flicker. */
const STALE_RESULT_MS = 400;
export const START = { input: "start", output: "startResult" } as const;

/** What the page says about the call or result on screen. Undefined while it has no verdict. */
export function shownStatement(
  { call: { result }, analysis, toolIndex }: Pick<Results, "call" | "analysis" | "toolIndex">,
  { focus, shownFinding }: Pick<PageSelection, "focus" | "shownFinding">,
): Statement | undefined {
  const selected = focus?.by === "verdict" ? undefined : focus?.pointer;
  return result && statementOf(result, analysis.byTool[toolIndex] ?? [], selected, shownFinding);
}

export async function send(params: PayloadRequest, signal?: AbortSignal): Promise<CallState> {
  const answer = await foreground.request("send", params, { signal, urgent: true }).then(
    (parsed) => (parsed.ok ? { result: parsed.value[0] } : { problem: parsed.problem }),
    (error) => ({ error: messageOf(error) }),
  );
  return { payload: params.payload, ...answer, pending: false };
}

/** Keeps the selected tool's schemas (`inspection`) and the verdict on its call up to date. */
export function deriveCall(): void {
  addEffect(
    ({ selection: { client, shownFinding } }, { tool, setup }) => ({ tool, setup, client, shownFinding }),
    async ({ tool, setup, client, shownFinding }, publish, signal) => {
      if (!tool || !setup) return publish({ inspection: { pending: false } });
      publish({ inspection: { ...currentResults().inspection, pending: true } });
      await foreground.request("inspect", { tool, setup, client, shownFinding }, { signal }).then(
        (value) => publish({ inspection: { value, pending: false } }),
        (error) => publish({ inspection: { error: messageOf(error), pending: false } }),
      );
    },
  );

  addEffect(
    ({ work, selection: { direction } }, { tool, catalog }) => ({
      tool,
      direction,
      log: catalog.summary?.exchanges,
      isTyped: typedFor(work, direction, tool?.name) !== undefined,
    }),
    async ({ tool, direction, log = [], isTyped }, publish, signal) => {
      const exchanges = log.filter((each) => each.tool === tool?.name);
      const recorded = exchanges.flatMap((each) => each[PAYLOAD_NOUNS[direction]] ?? []);
      const failed = exchanges.filter(hasFailed);
      // Undefined for none, since a new array would send the call again.
      const failures = failed[0] && failed;
      publish({ recorded, failures, startingCall: recorded[0] && printJson(recorded[0].value).text });
      if (!tool || isTyped || recorded[0]) return;
      const sample = await foreground.request(START[direction], tool, { signal }).catch(() => ({}));
      publish({ startingCall: printJson(sample).text });
    },
  );

  let staleTimer: ReturnType<typeof setTimeout> | undefined;
  let staleDeadline: number | undefined;
  addEffect(
    (
      { work, selection },
      { tool, toolIndex, setup, catalog, schemaProblems, analysis, startingCall, failures },
    ) => ({
      tool,
      setup,
      failures,
      client: selection.client,
      shownFinding: selection.shownFinding,
      direction: selection.direction,
      isRead: catalog.current,
      isBroken: catalog.problem !== undefined || schemaProblems.some(({ index }) => index === toolIndex),
      payload: selection.shownCall ?? typedFor(work, selection.direction, tool?.name) ?? startingCall,
      // Compared as text, so that the call is not made again each time the analysis advances.
      blocker: JSON.stringify(
        blockersOfCall(analysis, tool, selection.shownFinding).find(
          ({ client }) => client === selection.client,
        ) ?? null,
      ),
    }),
    async ({ direction, isRead, isBroken, blocker, ...request }, publish, signal) => {
      const { tool, setup, client, shownFinding, payload, failures } = request;
      clearTimeout(staleTimer);
      if (isBroken || !setup || (isRead && !tool)) return publish({ call: { payload, pending: false } });

      const { result: last, problem } = currentResults().call;
      // A blocker (a tool that makes the client reject this one) decides the outcome, so show no other meanwhile.
      const blockers = blocker === "null" ? [] : [JSON.parse(blocker) as Blocker];
      const isNowBlocked = blockers.length > 0 && last?.outcome !== "blocked";
      const result = isNowBlocked || (last && isResult(last) !== (direction === "output")) ? undefined : last;
      staleDeadline ??= performance.now() + STALE_RESULT_MS;
      staleTimer = setTimeout(
        () => publish({ call: { payload, pending: true } }),
        staleDeadline - performance.now(),
      );
      publish({ call: { payload, result, problem, pending: true } });
      if (!isRead || !tool || payload === undefined) return;

      const kind = PAYLOAD_NOUNS[direction];
      const call = await send(
        { tool, setup, shownFinding, kind, payload, clients: [client], blockers, failures },
        signal,
      );
      if (signal.aborted) return;
      clearTimeout(staleTimer);
      staleDeadline = undefined;
      publish({ call });
    },
  );

  // Select the property that the verdict names, unless the user has selected one, or it would scroll their text.
  addEffect(
    ({ selection: { focus, view, direction, shownFinding } }, results) => {
      const isFree = (!focus || focus.by === "verdict") && view !== "catalog" && view !== "own";
      const named =
        isFree && !results.call.pending ? shownStatement(results, { focus: null, shownFinding }) : undefined;
      const isNew = named?.schema === direction && named.pointer !== focus?.pointer;
      return { pointer: isNew ? named.pointer : "" };
    },
    ({ pointer }) => void (pointer && setFocus(pointer, "verdict")),
  );
}
