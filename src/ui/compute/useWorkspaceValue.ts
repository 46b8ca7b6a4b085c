import { useCallback, useEffect, useMemo, useState } from "react";
import type { CatalogSummary, ToolEntry } from "../../runtime/messages.ts";
import { currentCase, type OpenCase } from "../state/case-store.ts";
import { indexOfTool } from "../state/navigation.ts";
import type { Focus, Workspace } from "../state/workspace.ts";
import { setupFor } from "./setup.ts";
import { useAnalysis } from "./useAnalysis.ts";
import { useCall } from "./useCall.ts";
import { useCatalog } from "./useCatalog.ts";
import { useOwnCode } from "./useOwnCode.ts";
import { useTask } from "./useTask.ts";
import { foreground } from "./workers.ts";

const NO_TOOLS: ToolEntry[] = [];

/** Derives all that the page shows from the open case. */
export function useWorkspaceValue({ state, opened, id, codeScope }: OpenCase): Workspace {
  const { converter, sdk, danglingRefs, oneOf, serverName, client } = state;
  const catalog = useCatalog(state.catalog, opened.catalog);
  const own = useOwnCode(codeScope);

  // A pasted zod schema stands in for the catalog.
  const zodTools = converter === "own-zod" ? (own.ran[converter]?.tools ?? NO_TOOLS) : undefined;
  const summary = useMemo(
    (): CatalogSummary | undefined =>
      zodTools ? { format: "zod schema", tools: zodTools, problems: [] } : catalog.summary,
    [zodTools, catalog.summary],
  );
  const tools = summary?.tools ?? NO_TOOLS;
  const toolIndex = useMemo(
    () => indexOfTool(tools, state.tool, state.occurrence),
    [tools, state.tool, state.occurrence],
  );
  const tool = tools[toolIndex];

  const setup = useMemo(
    () => setupFor({ sdk, danglingRefs, oneOf, serverName }, converter, own.ran),
    [converter, sdk, danglingRefs, oneOf, serverName, own.ran],
  );
  const extraClient = state.clients.includes(client) ? null : client;
  const clients = useMemo(
    () => (extraClient ? [...state.clients, extraClient] : state.clients),
    [state.clients, extraClient],
  );

  const [settled, setSettled] = useState(false);
  const analysis = useAnalysis(settled ? summary : undefined, setup, clients, toolIndex);
  const inspection = useTask(
    useCallback(
      (signal) => (tool && setup ? foreground.request("inspect", { tool, setup, client }, { signal }) : null),
      [tool, setup, client],
    ),
  );
  const typed = state.payloads.find((payload) => payload.tool === tool?.name)?.text;
  const call = useCall({ tool, setup, blockers: analysis.blockers }, client, typed);

  const hasNoCall = (catalog.summary || catalog.problem) && (!tool || !setup);
  const hasAnswer = Boolean(call.result || call.problem || call.error || hasNoCall);
  useEffect(() => {
    if (!hasAnswer) return;
    // A moment later, so that the verdict is painted before anything heavy is fetched.
    const timer = setTimeout(() => setSettled(true), 60);
    return () => clearTimeout(timer);
  }, [hasAnswer]);

  const [focused, setFocused] = useState<Focus & { tool: string | null }>();
  const setFocus = useCallback(
    (pointer: string, by: Focus["by"] = "other") =>
      setFocused({ pointer, by, tool: currentCase().state.tool }),
    [],
  );
  const focus = focused?.tool === state.tool ? focused : null;

  return {
    state,
    opened,
    caseId: id,
    catalog: { ...catalog, summary },
    tools,
    tool,
    toolIndex,
    setup,
    clients,
    inspection,
    call,
    analysis,
    own,
    focus,
    setFocus,
    settled,
  };
}
