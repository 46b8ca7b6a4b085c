import type { ReactNode } from "react";
import { listedTool } from "../../engine/catalog/listed.ts";
import type { VerifiedFix } from "../../engine/findings/advice.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { DiffEditor } from "../editor/Editor.tsx";
import type { DiffProps } from "../editor/types.ts";
import { printJson } from "../widgets/print-json.ts";
import { Badge } from "../widgets/Tone.tsx";

const AMOUNTS = { keeps: "the same", widens: "more", narrows: "fewer" };

/** What a patch does to the calls that a tool accepts. */
export function EffectBadge({ effect }: Pick<VerifiedFix, "effect">): ReactNode {
  return <Badge tone={effect === "keeps" ? "ok" : "warning"}>accepts {AMOUNTS[effect]} calls</Badge>;
}

export function printTool(tool: ToolEntry): string {
  return printJson(listedTool(fromEntry(tool))).text;
}

interface PreviewProps extends Pick<DiffProps, "before" | "after" | "reveal"> {
  className?: string;
}

export function FixPreview({ className = "fix-preview", ...diff }: PreviewProps): ReactNode {
  return (
    <div className={className} data-testid="fix-preview">
      <DiffEditor {...diff} beforeLabel="Before the fix" afterLabel="After the fix" />
    </div>
  );
}
