import { type RefCallback, useCallback } from "react";
import { createStore, useStore } from "zustand";
import { useOpenCase } from "./case-store.ts";

const memory = createStore<Record<string, unknown>>(() => ({}));
const scrolls = new Map<string, { top: number; left: number }>();

/** Like `useState`, for a view's filter or toggle: each case keeps it across tabs and resizes. `name` is unique on the page. */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const key = `${useOpenCase("caseId").caseId} ${name}`;
  const value = useStore(memory, (all) => all[key]) as T | undefined;
  return [value ?? initial, useCallback((next) => memory.setState({ [key]: next }), [key])];
}

/** A ref for an element that scrolls, which is then found where it was left. */
export function useRememberedScroll(name: string): RefCallback<HTMLElement> {
  const key = `${useOpenCase("caseId").caseId} ${name}`;
  return useCallback(
    (element) => {
      if (!element) return;
      element.scrollTo(scrolls.get(key) ?? { top: 0, left: 0 });
      const note = (): void => void scrolls.set(key, { top: element.scrollTop, left: element.scrollLeft });
      element.addEventListener("scroll", note);
      return () => element.removeEventListener("scroll", note);
    },
    [key],
  );
}
