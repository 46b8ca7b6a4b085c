import { Wand2 } from "lucide-react";
import type { ReactNode } from "react";
import { describeShares, describeTokens } from "../../engine/catalog/cost-text.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/tasks.ts";
import { background, WHOLE_CATALOG } from "../compute/workers.ts";
import { useCanPatch } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { openTool } from "../tools/open-tool.ts";
import { Button, LinkButton } from "../widgets/controls.tsx";
import { Paged } from "../widgets/Paged.tsx";

const FIRST_ROWS = 5;

/** The estimated tokens of each tool, the largest first. */
export function ContextCost(): ReactNode {
  const { tools } = useResults("tools");
  const canPatch = useCanPatch();
  const { value: costs, pending } = useTask(
    (signal) => background.request("costs", tools, { ...WHOLE_CATALOG, signal }),
    [tools],
  );
  if (pending || !costs?.length) return null;

  const total = costs.reduce((sum, { tokens }) => sum + tokens, 0);
  const ranked = costs.map((cost, index) => ({ ...cost, index })).sort((a, b) => b.tokens - a.tokens);
  const share = (tokens: number): { width: string } => ({
    width: `${(100 * tokens) / (ranked[0]?.tokens ?? 1)}%`,
  });
  return (
    <section className="cost" aria-label="What it costs">
      <div className="summary-heading">
        <h3>What it costs</h3>
        <span className="hint grow">
          <strong>{describeTokens(total)}</strong> as published:{" "}
          {describeShares(costs).map((part) => (
            <span key={part} className="cost-key">
              {part}
            </span>
          ))}
        </span>
        {costs.some(({ wasteTokens }) => wasteTokens > 0) && (
          <Button
            icon={Wand2}
            label="Remove the unused…"
            disabled={!canPatch}
            onClick={() => showDialog({ kind: "fix-all", cause: "unused-definitions" })}
          />
        )}
      </div>
      <Paged name="summary costs" items={ranked} first={FIRST_ROWS}>
        {({ index, ...cost }) => (
          <>
            <LinkButton pointer label={tools[index]?.name} onClick={() => openTool(index)} />
            <span className="cost-bar" title={describeShares([cost]).join(", ")} aria-hidden>
              <span style={share(cost.descriptionTokens)} />
              <span style={share(cost.tokens - cost.descriptionTokens - cost.wasteTokens)} />
              <span style={share(cost.wasteTokens)} />
            </span>
            <span className="cost-size">{describeTokens(cost.tokens)}</span>
          </>
        )}
      </Paged>
    </section>
  );
}
