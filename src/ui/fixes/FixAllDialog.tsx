import { type ReactNode, useCallback } from "react";
import { messageOf } from "../../engine/errors.ts";
import { stoppedReport } from "../../engine/findings/stopped.ts";
import { sweep } from "../../engine/run/runner.ts";
import type { Repair } from "../../runtime/handlers/files.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { useRun } from "../compute/useRun.ts";
import { background } from "../compute/workers.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { downloadCatalog } from "../share/download.ts";
import { useWork } from "../state/case-store.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { count, Message } from "../widgets/Message.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { Progress } from "../widgets/Progress.tsx";
import { applyFixes } from "./apply.ts";

/** Each patch is tried by analysing the tool again. */
const TIME_LIMIT_MS = 30_000;

export function FixAllDialog(): ReactNode {
  const { tools, setup, clients } = useResults("tools", "setup", "clients");
  const { catalogName } = useWork("catalogName");
  const { results, done, total, pending } = useRun<Repair, unknown>(
    useCallback(
      (watch) => {
        if (!setup) return null;
        const options = { signal: watch.signal, timeLimitMs: TIME_LIMIT_MS };
        const repair = (tool: ToolEntry): Promise<Repair> =>
          background
            .request("fixTool", { tool, setup, clients }, options)
            .catch((error) => unrepaired(tool, messageOf(error)));
        return sweep(background, tools, repair, watch);
      },
      [tools, setup, clients],
    ),
  );

  const changed = results.flatMap((repair, index): [number, ToolEntry][] =>
    repair?.applied.length ? [[index, repair.tool]] : [],
  );
  const patches = results.flatMap((repair) => repair?.applied ?? []);
  // Titles name their place, so one stands for all the patches of its kind.
  const titles = new Map(patches.toReversed().map(({ id, title }) => [id, title]));
  const varied = new Set(patches.filter(({ id, title }) => titles.get(id) !== title).map(({ id }) => id));
  const applied = patches.map(({ id }) => `${titles.get(id)}${varied.has(id) ? ", and the like" : ""}`);
  const left = results.flatMap((repair) => repair?.left.map(({ reason }) => reason) ?? []);
  const summary = `${count(applied.length, "patch", "patches")} to ${count(changed.length, "tool")}`;

  const apply = async (download: boolean): Promise<void> => {
    closeDialog();
    const catalog = await applyFixes(changed, `Applied ${summary}.`);
    if (download && catalog !== null) downloadCatalog({ catalogName, catalog });
  };
  const disabled = pending || changed.length === 0;
  const actions = (
    <>
      <button type="button" className="button" disabled={disabled} onClick={() => void apply(false)}>
        Apply
      </button>
      <button type="button" className="button primary" disabled={disabled} onClick={() => void apply(true)}>
        Apply and download
      </button>
    </>
  );
  return (
    <Dialog title="Fix all" onClose={closeDialog} actions={actions}>
      <p className="hint">
        For {count(clients.length, "client")}. Only patches that keep what a tool accepts are applied, and the
        rest of the file is left as it is.
      </p>
      <Progress done={done} total={total} />
      <Tally title={summary} lines={applied} />
      {left.length > 0 && <Tally title={`${count(left.length, "finding")} left for you`} lines={left} />}
    </Dialog>
  );
}

function unrepaired(tool: ToolEntry, reason: string): Repair {
  return {
    tool,
    applied: [],
    left: stoppedReport(tool.name, reason).findings.map((finding) => ({ finding, reason })),
  };
}

function Tally({ title, lines }: { title: string; lines: string[] }): ReactNode {
  const amounts = new Map<string, number>();
  for (const line of lines) amounts.set(line, (amounts.get(line) ?? 0) + 1);
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <Paged name={title} items={[...amounts].sort((a, b) => b[1] - a[1])}>
        {([line, amount]) => (
          <>
            <span className="grow">
              <Message text={line} />
            </span>
            <span className="hint">× {amount}</span>
          </>
        )}
      </Paged>
    </section>
  );
}
