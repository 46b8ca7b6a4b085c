import { type ReactNode, useState } from "react";
import { CAUSES, type CauseId } from "../../engine/causes/index.ts";
import { stoppedBy } from "../../engine/findings/stopped.ts";
import { fixRows, isUnsafeVerb } from "../../engine/formats/fix-text.ts";
import { sweep, type Watch } from "../../engine/run/runner.ts";
import { count } from "../../engine/text.ts";
import type { ToolFixResult } from "../../runtime/handlers/files.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { currentResults, useResults } from "../compute/results.ts";
import { useRun } from "../compute/tasks.ts";
import { background, foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { downloadCatalog } from "../share/download.ts";
import { currentWork, useWork } from "../state/case-store.ts";
import { Button, Checkbox } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Message, Progress } from "../widgets/feedback.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { applyFixes, type Changed } from "./apply.ts";
import { ToolsPreview } from "./FixDetails.tsx";

/** Fixes one cause, or all causes, in every tool. */
export function FixAllDialog({ cause, unsafe = false }: { cause?: CauseId; unsafe?: boolean }): ReactNode {
  const [isUnsafe, setUnsafe] = useState(unsafe);
  const { catalogName } = useWork("catalogName");
  const { tools, setup, clients } = useResults("tools", "setup", "clients");
  const search = useRun<ToolFixResult, boolean>(
    (watch) => findFixes(cause, isUnsafe, watch),
    [tools, setup, clients, cause, isUnsafe],
  );
  const { results, whole: changesText, pending, error } = search;
  const changed = results.flatMap((fix, index): Changed => (fix?.applied.length ? [[index, fix.tool]] : []));
  const rows = fixRows(results.flatMap((fix) => (fix ? { ...fix, name: fix.tool.name } : [])));
  // Unsafe fixes come first, since only the first lines are shown.
  const ready = [
    ...rows.flatMap(({ verb, lines }) => (isUnsafeVerb(verb) ? lines.map((line) => `Unsafe: ${line}`) : [])),
    ...rows.flatMap(({ verb, lines }) => (isUnsafeVerb(verb) || verb === "Left" ? [] : lines)),
  ];
  const left = rows.find(({ verb }) => verb === "Left")?.lines ?? [];
  const applied = results.flatMap((fix) => fix?.applied ?? []);
  const summary =
    changed.length === 0 && changesText
      ? "a patch to the list's own members"
      : `${count(applied.length, "change")} to ${count(changed.length, "tool")}`;

  const apply = async (download: boolean): Promise<void> => {
    closeDialog();
    const catalog = await applyFixes(changed, `Applied ${summary}.`, cause);
    if (download && catalog !== null) downloadCatalog({ catalogName, catalog });
  };
  const actions = (
    <>
      <Button large label="Apply" disabled={!changesText} onClick={() => void apply(false)} />
      <Button
        large
        primary
        label="Apply and download"
        disabled={!changesText}
        onClick={() => void apply(true)}
      />
    </>
  );
  const title = cause ? `Fix: ${CAUSES[cause].title.replaceAll("`", "")}` : "Fix all";
  return (
    <Dialog wide title={title} actions={actions}>
      <p className="hint">
        For the chosen clients. A safe fix keeps what a tool accepts. The rest of the file is left as it is.
      </p>
      <Checkbox checked={isUnsafe} onChange={setUnsafe}>
        Also apply unsafe fixes
      </Checkbox>
      <Progress {...search} />
      {error && <p role="alert">{error}</p>}
      {(changesText || changed.length > 0) && <List title={`Ready: ${summary}`} lines={ready} />}
      {!pending && !changesText && !error && <strong>There is no automatic fix for this.</strong>}
      {left.length > 0 && <List title="Left for you" lines={left} />}
      {!pending && changed.length > 0 && <ToolsPreview changed={changed} />}
    </Dialog>
  );
}

function List({ title, lines }: { title: string; lines: string[] }): ReactNode {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <Paged name={title} items={lines} first={4}>
        {(text) => <Message as="span" className="grow" text={text} />}
      </Paged>
    </section>
  );
}

/** How long to search for patches. It is below the task's time limit, so that the patches found are kept. */
const SEARCH_MS = 25_000;
const TIME_LIMIT_MS = 30_000;

/** Tries the patches for one cause, or for all. True if they would change the catalog's text, also outside its tools. */
async function findFixes(
  cause: CauseId | undefined,
  unsafe: boolean,
  watch: Watch<ToolFixResult>,
): Promise<boolean> {
  const { tools, setup, clients, analysis } = currentResults();
  if (!setup) return false;
  const fix = async (tool: ToolEntry, index: number): Promise<ToolFixResult> => {
    if (cause && analysis.byTool[index]?.every((finding) => finding.cause !== cause))
      return { tool, applied: [], left: [] };
    const request = { tool, setup, clients, cause, unsafe, timeLimit: SEARCH_MS };
    return background
      .request("fixTool", request, { signal: watch.signal, timeLimitMs: TIME_LIMIT_MS })
      .catch((error) => ({ tool, applied: [], left: stoppedBy(tool.name, error).findings }));
  };
  const results = await sweep(background, tools, fix, watch);
  if (results.some(({ applied }) => applied.length > 0)) return true;
  const text = currentWork().catalog;
  return text !== (await foreground.request("rewrite", { text, changed: [], cause }, WHOLE_CATALOG));
}
