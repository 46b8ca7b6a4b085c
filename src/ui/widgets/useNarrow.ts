import { useSyncExternalStore } from "react";

/** Keep this width equal to the breakpoint in the style sheets. */
const narrow = matchMedia("(max-width: 960px)");

function subscribe(listener: () => void): () => void {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

export function useNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrow.matches);
}
