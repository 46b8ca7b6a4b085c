import { useVirtualizer } from "@tanstack/react-virtual";
import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import { useCallback, useEffect, useEffectEvent, useId, useLayoutEffect, useRef } from "react";

interface Props extends Omit<ComponentProps<"div">, "children" | "onSelect"> {
  /** A key for each row. Heights are cached by it. */
  keys: string[];
  /** The height of a row that does not wrap. */
  rowHeight: number;
  /** How many rows are drawn outside the view. */
  overscan: number;
  selected: number;
  /** The list scrolls to this row for each new object. */
  scrollTo: { index: number; align?: "start" };
  onSelect(index: number): void;
  /** Called with the top row when the list leaves the page. */
  onLeave?(key: string): void;
  rowAt(index: number): ComponentProps<"div">;
}

const KEY_STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  Home: -Infinity,
  End: Infinity,
};

/** A list that draws only the rows in view. It holds the focus, and its keys move the selection. */
export function VirtualList(props: Props): ReactNode {
  const { keys, rowHeight, overscan, selected, scrollTo, onSelect, onLeave, rowAt, ...rest } = props;
  const id = useId();
  const content = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: keys.length,
    getScrollElement: () => content.current?.parentElement ?? null,
    getItemKey: useCallback((index: number) => keys[index] ?? index, [keys]),
    estimateSize: () => rowHeight,
    overscan,
  });
  useEffect(() => {
    if (scrollTo.index >= 0) list.scrollToIndex(scrollTo.index, scrollTo);
  }, [list, scrollTo]);
  const leave = useEffectEvent(() =>
    onLeave?.(String(list.getVirtualItemForOffset((list.scrollOffset ?? 0) + rowHeight / 2)?.key)),
  );
  useLayoutEffect(() => () => leave(), []);

  const handleKey = (event: KeyboardEvent<HTMLDivElement>): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    rest.onKeyDown?.(event);
    const step = KEY_STEPS[event.key];
    if (!step || keys.length === 0) return;
    event.preventDefault();
    onSelect(Math.min(Math.max(selected + step, 0), keys.length - 1));
  };
  const items = list.getVirtualItems();
  const active = items.some(({ index }) => index === selected) ? id + selected : undefined;
  return (
    // biome-ignore lint/a11y: the caller gives it the role of a listbox or a tree
    <div {...rest} aria-activedescendant={active} tabIndex={0} onKeyDown={handleKey}>
      <div ref={content} role="presentation" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, key, start }) => {
          const row = { id: id + index, "aria-selected": index === selected, ...rowAt(index) };
          const style = { ...row.style, transform: `translateY(${start}px)` };
          return <div key={key} {...row} ref={list.measureElement} data-index={index} style={style} />;
        })}
      </div>
    </div>
  );
}
