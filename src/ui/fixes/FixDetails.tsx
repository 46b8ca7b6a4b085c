import { type ReactNode, useId, useState } from "react";
import { listedTool } from "../../engine/catalog/write.ts";
import type { VerifiedFix } from "../../engine/findings/advice.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { DiffEditor } from "../editor/Editor.tsx";
import { Select } from "../widgets/controls.tsx";
import { Badge } from "../widgets/feedback.tsx";
import { printJson } from "../widgets/print-json.ts";
import type { Changed } from "./apply.ts";

const AMOUNTS = { keeps: "the same", widens: "more", narrows: "fewer" };

/** What a patch does to the calls that a tool accepts. */
export function EffectBadge({ effect }: Pick<VerifiedFix, "effect">): ReactNode {
  return <Badge tone={effect === "keeps" ? "ok" : "warning"}>accepts {AMOUNTS[effect]} calls</Badge>;
}

/** The diff of a changed tool, with a choice among them if there are several. */
export function ToolsPreview({ changed, className }: { changed: Changed; className?: string }): ReactNode {
  const { tools } = useResults("tools");
  const [choice, setChoice] = useState("0");
  const [index, after] = changed[Number(choice)] ?? (changed[0] as Changed[number]);
  const options = changed.map(([, { name }], number) => [String(number), name] as const);
  const print = (tool: ToolEntry): string => printJson(listedTool(fromEntry(tool))).text;
  return (
    <>
      {changed.length > 1 && <Select label="Preview" value={choice} options={options} onChange={setChoice} />}
      <FixPreview
        key={index}
        className={className}
        before={print(tools[index] ?? after)}
        after={print(after)}
      />
    </>
  );
}

interface PreviewProps {
  before: string;
  after: string;
  className?: string;
}

export function FixPreview({ className = "fix-preview", before, after }: PreviewProps): ReactNode {
  return (
    <div className={`diff ${className}`} data-testid="fix-preview">
      <DiffEditor
        before={{ label: "Before the fix", value: before, documentKey: useId() }}
        after={{ label: "After the fix", value: after }}
      />
    </div>
  );
}
