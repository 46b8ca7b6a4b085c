import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useNarrow } from "../widgets/useNarrow.ts";

interface Props {
  label: string;
  orientation: "horizontal" | "vertical";
  /** The starting size of one pane, in pixels or as a percentage; the other takes the rest. */
  sizes: [first: number | string | undefined, second?: number | string];
  children: [ReactNode, ReactNode];
}

const SMALLEST_PANE = 140;

/** Two resizable panes, or one above the other on a narrow screen. */
export function Split({ label, orientation, sizes, children: [first, second] }: Props): ReactNode {
  if (useNarrow()) {
    return (
      <>
        {first}
        {second}
      </>
    );
  }
  return (
    <Group orientation={orientation} className="split">
      <Panel defaultSize={sizes[0]} minSize={SMALLEST_PANE} className="pane">
        {first}
      </Panel>
      <Separator className="separator" aria-label={label} />
      <Panel defaultSize={sizes[1]} minSize={SMALLEST_PANE} className="pane">
        {second}
      </Panel>
    </Group>
  );
}
