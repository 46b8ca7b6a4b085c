import { Wand2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Cost, describeSize } from "../../engine/catalog/cost.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/useTask.ts";
import { background, WHOLE_CATALOG } from "../compute/workers.ts";
import { useCanPatch } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { openTool } from "../tools/open-tool.ts";
import { Button, LinkButton } from "../widgets/buttons.tsx";
import { Paged } from "../widgets/Paged.tsx";

const FIRST_ROWS = 5;

/** What the tools add to the model's context, the largest first, and how much of that is waste. */
export function ContextCost(): ReactNode {
  const { tools } = useResults("tools");
  const canPatch = useCanPatch();
  const { value: costs, pending } = useTask(
    (signal) => background.request("costs", tools, { ...WHOLE_CATALOG, signal }),
    [tools],
  );
  if (pending || !costs?.length) return null;

  const total = (part: keyof Cost): number => costs.reduce((sum, cost) => sum + cost[part], 0);
  const waste = total("wasteBytes");
  const ranked = costs.map((cost, index) => ({ ...cost, index })).sort((a, b) => b.bytes - a.bytes);
  const share = (bytes: number): { width: string } => ({
    width: `${(100 * bytes) / (ranked[0]?.bytes ?? 1)}%`,
  });
  return (
    <section className="cost" aria-label="What it costs">
      <div className="summary-heading">
        <h3>What it costs</h3>
        <span className="hint grow">
          <strong>{describeSize(total("bytes"))}</strong> of the model's context, in every request.{" "}
          {waste > 0 && (
            <>
              Of that, <strong>{describeSize(waste)}</strong> are definitions that nothing uses.
            </>
          )}
        </span>
        {waste > 0 && (
          <Button
            icon={Wand2}
            label="Remove them…"
            disabled={!canPatch}
            onClick={() => showDialog({ kind: "fix-all", cause: "unused-definitions" })}
          />
        )}
      </div>
      <Paged name="summary costs" items={ranked} first={FIRST_ROWS}>
        {({ index, bytes, wasteBytes }) => (
          <>
            <LinkButton pointer label={tools[index]?.name} onClick={() => openTool(index)} />
            <span className="cost-bar" aria-hidden>
              <span style={share(bytes - wasteBytes)} />
              <span style={share(wasteBytes)} />
            </span>
            <span className="cost-size">
              {describeSize(bytes)}
              {wasteBytes > 0 && <span className="hint">, {describeSize(wasteBytes)} unused</span>}
            </span>
          </>
        )}
      </Paged>
    </section>
  );
}
