import { type ReactNode, useState } from "react";
import { CAUSES, type CauseId } from "../../engine/causes/index.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { groupBy } from "../../engine/lists.ts";
import { adviceLabel, adviceText, explainFix } from "../../engine/report/advice.ts";
import { count } from "../../engine/text.ts";
import type { ToolFixResult } from "../../runtime/handlers/files.ts";
import { useResults } from "../compute/results.ts";
import { useRun } from "../compute/tasks.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { downloadCatalog } from "../share/download.ts";
import { useWork } from "../state/case-store.ts";
import { Button, Checkbox, Select } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Message, Progress } from "../widgets/feedback.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { applyFixes, type Changed } from "./apply.ts";
import { FixPreview, printTool } from "./FixDetails.tsx";
import { findFixes } from "./find-fixes.ts";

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
  const patches = results.flatMap((fix) => fix?.applied ?? []);
  const left = results.flatMap((fix) => fix?.left ?? []);

  // Each title names its own location, so keep only the first title for each kind of patch.
  const titles = new Map(patches.toReversed().map(({ id, title }) => [id, title]));
  const varied = new Set(patches.filter(({ id, title }) => titles.get(id) !== title).map(({ id }) => id));
  const applied = patches.map((fix) =>
    fix.safety === "unsafe"
      ? `Unsafe: ${fix.title}. ${explainFix(fix)}`
      : `${titles.get(fix.id)}${varied.has(fix.id) ? ", and similar" : ""}`,
  );
  const unfixed = left.map((finding) =>
    isUnchecked(finding) ? finding.message : `${adviceLabel(finding)}: ${adviceText(finding)}`,
  );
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
      {(changesText || changed.length > 0) && <CountedList title={`Ready: ${summary}`} lines={applied} />}
      {!pending && !changesText && !error && <strong>There is no automatic fix for this.</strong>}
      {left.length > 0 && (
        <CountedList title={`${count(left.length, "finding")} left for you`} lines={unfixed} />
      )}
      {!pending && changed.length > 0 && <Preview changed={changed} />}
    </Dialog>
  );
}

function Preview({ changed }: { changed: Changed }): ReactNode {
  const { tools } = useResults("tools");
  const [choice, setChoice] = useState("0");
  const [index, after] = changed[Number(choice)] as Changed[number];
  const options = changed.map(([, { name }], number) => [String(number), name] as const);
  return (
    <>
      <Select label="Preview" value={choice} options={options} onChange={setChoice} />
      <FixPreview key={index} before={printTool(tools[index] ?? after)} after={printTool(after)} />
    </>
  );
}

function CountedList({ title, lines }: { title: string; lines: string[] }): ReactNode {
  const groups = [...groupBy(lines, (text) => text)].sort(([, a], [, b]) => b.length - a.length);
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <Paged name={title} items={groups} first={4}>
        {([text, same]) => (
          <>
            <Message as="span" className="grow" text={text} />
            <span className="hint">× {same.length}</span>
          </>
        )}
      </Paged>
    </section>
  );
}
