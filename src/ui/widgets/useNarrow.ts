import { useSyncExternalStore } from "react";

/** The same width as in the style sheets. */
const narrow = matchMedia("(max-width: 960px)");

function subscribe(listener: () => void): () => void {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

export function useNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrow.matches);
}
