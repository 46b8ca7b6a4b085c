import { type RefCallback, useCallback } from "react";
import { createStore, useStore } from "zustand";
import { useOpenCase } from "./case-store.ts";

const values = createStore<Record<string, unknown>>(() => ({}));
const scrolls = new Map<string, { top: number; left: number }>();

/** Like `useState`, but kept for each case when the component unmounts. `name` must be unique on the page. */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const key = `${useOpenCase("caseId").caseId} ${name}`;
  const value = useStore(values, (all) => all[key]) as T | undefined;
  return [value ?? initial, useCallback((next) => values.setState({ [key]: next }), [key])];
}

/** A ref that restores an element's scroll position when it is mounted again. */
export function useRememberedScroll(name: string): RefCallback<HTMLElement> {
  const key = `${useOpenCase("caseId").caseId} ${name}`;
  return useCallback(
    (element) => {
      if (!element) return;
      element.scrollTo(scrolls.get(key) ?? { top: 0, left: 0 });
      const save = (): void => void scrolls.set(key, { top: element.scrollTop, left: element.scrollLeft });
      element.addEventListener("scroll", save);
      return () => element.removeEventListener("scroll", save);
    },
    [key],
  );
}
