import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import type { Finding } from "../../engine/findings/types.ts";
import { groupBy } from "../../engine/lists.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { Empty } from "../widgets/Empty.tsx";
import { needsAttention, type Status, StatusMark, statusOf } from "../widgets/Status.tsx";

export interface Cell {
  /** Undefined until the result arrives. */
  findings: Finding[] | undefined;
  /** The name of another tool that makes the client reject this one. */
  blockedBy?: string;
}

export interface Column {
  /** The clients or the converter that the column shows. */
  names: string[];
  /** The heading that this column shares with its neighbours. */
  group: string;
  current: boolean;
}

interface Props {
  label: string;
  tools: ToolEntry[];
  problemsOnly: boolean;
  columns: Column[];
  cellAt(row: number, column: number): Cell;
  onOpen(row: number, column: number, worst: Finding | undefined): void;
}

const ROW_HEIGHT = 34;
/** Beyond this, a heading would take more than three lines. */
const MAX_HEADING_LENGTH = 30;

function headingOf({ names }: Column): string {
  const all = names.join(", ");
  return names.length === 1 || all.length <= MAX_HEADING_LENGTH
    ? all
    : `${names[0]} and ${names.length - 1} more`;
}

/** A table with a row for each tool and a column for each converter or client. A click on a cell opens it. */
export function Matrix({ label, tools, problemsOnly, columns, cellAt, onOpen }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const hasProblem = (row: number): boolean =>
    columns.some((_, column) => needsAttention(statusOf(cellAt(row, column).findings)));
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
  const groups = [...groupBy(columns, ({ group }) => group)];
  // Spacers replace the rows that are not drawn, because a sticky header stays only within its table.
  const spacer = (height: number): ReactNode => height > 0 && <tr style={{ height }} />;
  if (columns.length === 0) return <Empty title="No chosen client has that in its name" />;
  return (
    <div ref={scroller} className="matrix">
      <table aria-label={label} aria-rowcount={shown.length + 2}>
        <colgroup>
          <col />
          <col span={columns.length} />
        </colgroup>
        <thead>
          <tr>
            <th scope="col" rowSpan={2} className="matrix-tool">
              Tool
            </th>
            {groups.map(([title, { length }]) => (
              <th key={title} scope="colgroup" colSpan={length}>
                <span>{title}</span>
              </th>
            ))}
          </tr>
          <tr>
            {columns.map((column) => (
              <th
                key={column.names[0]}
                scope="col"
                data-current={column.current}
                title={column.names.join(", ")}
              >
                {headingOf(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(above)}
          {rows
            .map(({ index }) => [index, shown[index] as number] as const)
            .map(([index, row]) => (
              <tr key={row} aria-rowindex={index + 3}>
                <th scope="row" className="matrix-tool" title={tools[row]?.name}>
                  {tools[row]?.name}
                </th>
                {columns.map(({ names }, column) => (
                  <td key={names[0]}>
                    <CellButton
                      name={`${tools[row]?.name}, ${names.join(", ")}`}
                      cell={cellAt(row, column)}
                      onOpen={(worst) => onOpen(row, column, worst)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          {spacer(below)}
        </tbody>
      </table>
    </div>
  );
}

interface CellProps {
  name: string;
  cell: Cell;
  onOpen(worst: Finding | undefined): void;
}

function CellButton({ name, cell: { findings, blockedBy }, onOpen }: CellProps): ReactNode {
  const own = statusOf(findings);
  const isBlocked = blockedBy !== undefined && own.tone !== "error";
  const status: Status = isBlocked
    ? { tone: "neutral", amount: 0, words: `taken down by ${blockedBy}` }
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
        status={worst && !isBlocked ? { ...status, words: worst.message.replaceAll("`", "") } : status}
      />
    </button>
  );
}
