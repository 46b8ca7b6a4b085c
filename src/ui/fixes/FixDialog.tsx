import { type ReactNode, useState } from "react";
import type { Tool } from "../../engine/catalog/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { withChange } from "../../engine/fixes/edits.ts";
import { fixTarget } from "../../engine/fixes/target.ts";
import { adviceLabel, adviceText, shownChange } from "../../engine/report/advice.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { currentResults } from "../compute/results.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { indexOfFinding } from "../state/reproductions.ts";
import { Button } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Message } from "../widgets/feedback.tsx";
import { printJson } from "../widgets/print-json.ts";
import { applyFinding } from "./apply.ts";
import { EffectBadge, FixPreview } from "./FixDetails.tsx";

/** Previews and applies the change that a finding's advice shows. */
export function FixDialog({ finding }: { finding: Finding }): ReactNode {
  const [index] = useState(() => indexOfFinding(finding));
  const change = shownChange(finding);
  if (!change) return null;
  const tool = fromEntry(currentResults().tools[index] as ToolEntry);
  const textOf = (each: Tool): string => printJson(fixTarget(each, change.target) ?? {}).text;
  const apply = (): void => {
    closeDialog();
    applyFinding(finding);
  };
  const actions = <Button large primary label={finding.fix ? "Apply" : "Apply anyway"} onClick={apply} />;
  return (
    <Dialog wide title={`Fix ${tool.name}`} actions={actions}>
      <Message as="p" text={finding.message} />
      <p>
        <strong>{adviceLabel(finding)}:</strong> <Message text={adviceText(finding)} />{" "}
        <EffectBadge effect={change.effect} />
      </p>
      <FixPreview before={textOf(tool)} after={textOf(withChange(tool, change))} />
    </Dialog>
  );
}
