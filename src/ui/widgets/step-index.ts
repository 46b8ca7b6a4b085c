import type { KeyboardEvent } from "react";

/** Where a key moves the selection in a list. Undefined for other keys, which are left to the browser. */
export function stepIndex(event: KeyboardEvent, index: number, length: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 10,
    PageUp: -10,
    Home: -length,
    End: length,
  };
  const step = steps[event.key];
  if (step === undefined) return undefined;
  event.preventDefault();
  return Math.min(Math.max(index + step, 0), length - 1);
}
