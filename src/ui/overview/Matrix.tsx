import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import type { Finding } from "../../engine/findings/types.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { type Status, StatusMark, statusOf } from "../widgets/Status.tsx";

export interface Cell {
  /** Undefined until the result arrives. */
  findings: Finding[] | undefined;
  /** Another tool keeps this one from the model. */
  takenDownBy?: string;
}

interface Props {
  label: string;
  tools: ToolEntry[];
  problemsOnly: boolean;
  columns: { title: string; current: boolean }[];
  cellAt(row: number, column: number): Cell;
  onOpen(row: number, column: number, worst: Finding | undefined): void;
}

const ROW_HEIGHT = 34;

/** Tools against converters or clients. Each cell opens its case. */
export function Matrix({ label, tools, problemsOnly, columns, cellAt, onOpen }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const hasProblem = (row: number): boolean =>
    columns.some((_, column) => statusOf(cellAt(row, column).findings).amount > 0);
  const shown = [...tools.keys()].filter((row) => !problemsOnly || hasProblem(row));
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const rows = list.getVirtualItems();
  const above = rows[0]?.start ?? 0;
  const below = list.getTotalSize() - (rows.at(-1)?.end ?? 0);
  return (
    <div ref={scroller} className="matrix">
      <table aria-label={label} aria-rowcount={shown.length + 1} style={{ marginBottom: below }}>
        <thead>
          <tr>
            <th scope="col">Tool</th>
            {columns.map(({ title, current }) => (
              <th key={title} scope="col" data-current={current}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ transform: `translateY(${above}px)` }}>
          {rows
            .map(({ index }) => [index, shown[index] as number] as const)
            .map(([index, row]) => (
              <tr key={row} aria-rowindex={index + 2}>
                <th scope="row" title={tools[row]?.name}>
                  {tools[row]?.name}
                </th>
                {columns.map(({ title }, column) => (
                  <td key={title}>
                    <CellButton
                      name={`${tools[row]?.name}, ${title}`}
                      cell={cellAt(row, column)}
                      onOpen={(worst) => onOpen(row, column, worst)}
                    />
                  </td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
      <div style={{ height: above }} />
    </div>
  );
}

interface CellProps {
  name: string;
  cell: Cell;
  onOpen(worst: Finding | undefined): void;
}

function CellButton({ name, cell: { findings, takenDownBy }, onOpen }: CellProps): ReactNode {
  const own = statusOf(findings);
  const isCollateral = takenDownBy !== undefined && own.tone !== "error";
  const status: Status = isCollateral
    ? { tone: "neutral", amount: 0, words: `taken down by ${takenDownBy}` }
    : own;
  const candidates = findings?.filter(({ severity }) => severity === own.tone) ?? [];
  const worst = candidates.find(({ witness }) => witness) ?? candidates[0];
  return (
    <button
      type="button"
      data-tone={status.tone}
      aria-label={`${name}: ${status.words}`}
      onClick={() => onOpen(worst)}
    >
      <StatusMark
        status={worst && !isCollateral ? { ...status, words: worst.message.replaceAll("`", "") } : status}
      />
    </button>
  );
}
