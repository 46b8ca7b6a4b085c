import { Download } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { isOwnCatalog, NOTHING_OMITTED } from "../../case/case.ts";
import { scriptText } from "../../engine/catalog/syntax/script-text.ts";
import { count } from "../../engine/text.ts";
import { slotOfCode } from "../../sandbox/recognize.ts";
import { currentResults, useResults } from "../compute/results.ts";
import { foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { Editor } from "../editor/Editor.tsx";
import { type EditorProps, markerOf } from "../editor/types.ts";
import { downloadCatalog } from "../share/download.ts";
import { caseStore, currentWork, type Focus, useSelection, useWork } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { openPasted } from "../state/open-case.ts";
import { replaceWork } from "../state/saving.ts";
import { Button } from "../widgets/controls.tsx";

export default function CatalogView(): ReactNode {
  const { catalog, toolIndex } = useResults("catalog", "toolIndex");
  const { converter, focus } = useSelection("converter", "focus");
  const work = useWork("catalog", "catalogName");
  const { summary, problem, current } = catalog;

  // Only a change of selection scrolls the editor; typing, or coming back from another view, must not.
  const [revealed, setRevealed] = useRemembered<{ toolIndex: number; focus: typeof focus } | null>(
    "catalog selection",
    null,
  );
  const isRevealed = revealed?.toolIndex === toolIndex && revealed.focus === focus;
  const isRead = current || problem !== undefined;
  const [highlight, setHighlight] = useState<EditorProps["highlight"]>();
  useEffect(() => {
    if (isRevealed || !isRead) return;
    const controller = new AbortController();
    void lineOf(toolIndex, focus, controller.signal).then((line) => {
      if (controller.signal.aborted) return;
      setHighlight(line ? { line } : undefined);
      setRevealed({ toolIndex, focus });
    });
    return () => controller.abort();
  }, [isRevealed, isRead, toolIndex, focus, setRevealed]);

  const markers = useMemo(() => {
    const problems = problem ? [{ ...problem, severity: "error" as const }] : (summary?.problems ?? []);
    return problems.flatMap(markerOf);
  }, [problem, summary]);
  const language = scriptText(work.catalog) === undefined ? "json" : "typescript";

  return (
    <div className="view" data-testid="catalog-editor">
      <div className="toolbar">
        <span className="hint grow">
          {isOwnCatalog(converter)
            ? "Your code's tools are used instead of this catalog. Choose another converter to go back to it."
            : summary && !problem
              ? `Read as ${summary.format}, with ${count(summary.tools.length, "tool")}. Results follow your edits.`
              : "Results follow your edits, once the text can be read."}
        </span>
        <Button icon={Download} label="Download" onClick={() => downloadCatalog(work)} />
      </div>
      <Editor
        label="Catalog"
        language={language}
        value={work.catalog}
        documentKey={`catalog ${language}`}
        markers={markers}
        highlight={highlight}
        onChange={changeText}
      />
    </div>
  );
}

async function lineOf(index: number, focus: Focus | null, signal: AbortSignal): Promise<number | undefined> {
  const { problem } = currentResults().catalog;
  if (focus?.line || problem) return focus?.line ?? problem?.position?.line;
  const params = { text: currentWork().catalog, index, pointer: focus?.pointer ?? "", schema: focus?.schema };
  const position = await foreground
    .request("locate", params, { ...WHOLE_CATALOG, signal })
    .catch(() => undefined);
  return position?.line;
}

/** Code that is pasted over the catalog opens as code, and does not replace the catalog. */
function changeText(text: string, isOverwritten: boolean): void {
  const slot = isOverwritten && slotOfCode(text);
  const isLost = isOverwritten && caseStore.getState().editedAt !== null;
  if (slot && isOwnCatalog(slot)) void openPasted(text);
  else
    replaceWork({ catalog: text }, isLost && "The text was replaced.", isOverwritten ? NOTHING_OMITTED : {});
}
