import { type ReactNode, useId } from "react";
import { listedTool } from "../../engine/catalog/write.ts";
import type { VerifiedFix } from "../../engine/findings/advice.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { DiffEditor } from "../editor/Editor.tsx";
import { Badge } from "../widgets/feedback.tsx";
import { printJson } from "../widgets/print-json.ts";

const AMOUNTS = { keeps: "the same", widens: "more", narrows: "fewer" };

/** What a patch does to the calls that a tool accepts. */
export function EffectBadge({ effect }: Pick<VerifiedFix, "effect">): ReactNode {
  return <Badge tone={effect === "keeps" ? "ok" : "warning"}>accepts {AMOUNTS[effect]} calls</Badge>;
}

export function printTool(tool: ToolEntry): string {
  return printJson(listedTool(fromEntry(tool))).text;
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
