import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Group, Panel, type PanelImperativeHandle, Separator } from "react-resizable-panels";
import { create } from "zustand";

interface Props {
  label: string;
  orientation: "horizontal" | "vertical";
  /** The size of one pane, in pixels or as a percentage, until the user sets another. The other takes the rest. */
  firstSize?: number | string;
  secondSize?: number | string;
  children: [ReactNode, ReactNode];
}

const MIN_PANE_SIZE = 140;
/** Keep this width equal to the breakpoint in the style sheets. */
const narrow = matchMedia("(max-width: 960px)");
const useNarrow = create(() => narrow.matches);
narrow.addEventListener("change", () => useNarrow.setState(narrow.matches));

/** Two resizable panes, or one above the other on a narrow screen. */
export function Split(props: Props): ReactNode {
  const [first, second] = props.children;
  if (!useNarrow()) return <ResizablePanes {...props} />;
  return (
    <>
      {first}
      {second}
    </>
  );
}

function ResizablePanes({ label, orientation, firstSize, secondSize, children }: Props): ReactNode {
  const [first, second] = children;
  const secondPane = useRef<PanelImperativeHandle>(null);
  const [startingSize] = useState(secondSize);
  const applied = useRef(secondSize);
  const isSetByUser = useRef(false);
  useLayoutEffect(() => {
    if (secondSize !== undefined && secondSize !== applied.current && !isSetByUser.current)
      secondPane.current?.resize(secondSize);
    applied.current = secondSize;
  }, [secondSize]);

  return (
    <Group
      orientation={orientation}
      className="split"
      onLayoutChanged={(_, { isUserInteraction }) => {
        isSetByUser.current ||= isUserInteraction;
      }}
    >
      <Panel defaultSize={firstSize} minSize={MIN_PANE_SIZE} className="pane">
        {first}
      </Panel>
      <Separator className="separator" aria-label={label} />
      <Panel panelRef={secondPane} defaultSize={startingSize} minSize={MIN_PANE_SIZE} className="pane">
        {second}
      </Panel>
    </Group>
  );
}
