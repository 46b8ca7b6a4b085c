import type { ReactNode } from "react";
import { withCommas } from "../../engine/text.ts";

/** A progress indicator, hidden when the work is done. */
export function Progress({ done, total }: { done: number; total: number }): ReactNode {
  if (done >= total) return null;
  return (
    <label className="progress">
      <progress value={done} max={total} />
      Checked {withCommas(done)} of {withCommas(total)}
    </label>
  );
}
