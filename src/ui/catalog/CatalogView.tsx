import { Download } from "lucide-react";
import { type ReactNode, useCallback, useMemo } from "react";
import { useTask } from "../compute/useTask.ts";
import { foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { Editor } from "../editor/Editor.tsx";
import type { Marker } from "../editor/types.ts";
import { downloadCatalog } from "../share/download.ts";
import { currentCase, edit } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { count } from "../widgets/Message.tsx";

export default function CatalogView(): ReactNode {
  const { state, catalog, toolIndex, focus } = useWorkspace();
  const { summary, problem } = catalog;
  const pointer = focus?.pointer ?? "";

  // Only a change of selection scrolls the editor; typing must not.
  const place = useTask(
    useCallback(
      (signal) => {
        const params = { text: currentCase().state.catalog, index: toolIndex, pointer };
        return foreground.request("locate", params, { ...WHOLE_CATALOG, signal });
      },
      [toolIndex, pointer],
    ),
  ).value;
  const line = (problem?.position ?? place)?.line;
  const highlight = useMemo(() => (line ? { first: line, last: line } : undefined), [line]);

  const markers = useMemo(() => {
    const problems = problem ? [{ ...problem, severity: "error" as const }] : (summary?.problems ?? []);
    return problems.flatMap(({ position, message, severity }): Marker[] =>
      position ? [{ position, message, severity }] : [],
    );
  }, [problem, summary]);

  return (
    <div className="view" data-testid="catalog-editor">
      <div className="toolbar">
        <span className="hint grow">
          {state.converter === "own-zod"
            ? "Your zod schema stands in for this catalog. Choose another converter to go back to it."
            : summary && !problem
              ? `Read as ${summary.format}, with ${count(summary.tools.length, "tool")}. Results follow your edits.`
              : "Results follow your edits, once the text can be read."}
        </span>
        <button type="button" className="button small" onClick={() => downloadCatalog(state)}>
          <Download aria-hidden />
          Download
        </button>
      </div>
      <Editor
        label="Catalog"
        language="json"
        value={state.catalog}
        markers={markers}
        highlight={highlight}
        onChange={(text) => edit({ catalog: text })}
      />
    </div>
  );
}
