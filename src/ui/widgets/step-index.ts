import type { KeyboardEvent } from "react";

/** The index that a key press selects in a list. Undefined for keys that do not move the selection. */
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
