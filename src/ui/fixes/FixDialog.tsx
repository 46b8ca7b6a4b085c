import { type ReactNode, useState } from "react";
import type { Finding } from "../../engine/findings/types.ts";
import { fixTarget, withFix } from "../../engine/fixes/target.ts";
import type { Fix } from "../../engine/fixes/types.ts";
import { adviceText, riskOf } from "../../engine/report/advice.ts";
import { fromEntry, toEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/useTask.ts";
import { foreground } from "../compute/workers.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { indexOfFinding } from "../state/reproductions.ts";
import { Button } from "../widgets/buttons.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Empty } from "../widgets/Empty.tsx";
import { Message } from "../widgets/Message.tsx";
import { printJson } from "../widgets/print-json.ts";
import { applyFixes } from "./apply.ts";
import { EffectBadge, FixPreview } from "./FixDetails.tsx";

export function FixDialog({ finding }: { finding: Finding }): ReactNode {
  const { tools, setup, clients } = useResults("tools", "setup", "clients");
  const [index] = useState(() => indexOfFinding(finding));
  const tool = tools[index] as ToolEntry;
  const [choice, setChoice] = useState(0);
  const { value: offer, error } = useTask(
    (signal) => setup && foreground.request("fixes", { tool, finding, setup, clients }, { signal }),
    [tool, finding, setup, clients],
  );
  const fix = offer?.fixes[choice];

  const apply = (chosen: Fix): void => {
    closeDialog();
    const fixed = toEntry(withFix(fromEntry(tool), chosen));
    void applyFixes([[index, fixed]], `Fixed \`${tool.name}\`.`, chosen.cause);
  };
  const actions = fix && <Button large primary label="Apply" onClick={() => apply(fix)} />;
  return (
    <Dialog wide title={`Fix ${tool.name}`} actions={actions}>
      <Message as="p" text={finding.message} />
      {offer && fix ? (
        <>
          <fieldset className="fix-choices" aria-label="Patch">
            {offer.fixes.map((each, number) => (
              <label key={each.id + each.pointer + each.title} className="check">
                <input
                  type="radio"
                  name="patch"
                  checked={number === choice}
                  onChange={() => setChoice(number)}
                />
                <span>
                  <Message as="strong" text={each.title} /> <EffectBadge effect={each.effect} />
                  <Message as="span" className="hint block" text={riskOf(each)} />
                </span>
              </label>
            ))}
          </fieldset>
          <FixPreview
            before={printJson(fixTarget(fromEntry(tool), fix.target) ?? {}).text}
            after={printJson(fix.schema).text}
          />
        </>
      ) : (
        <Empty
          tone={offer || error ? "info" : "waiting"}
          title={offer || error ? "Wiretype has no patch for this" : "Trying patches…"}
        >
          <Message
            as="p"
            text={error ?? (offer ? adviceText({ ...finding, fix: undefined, noFix: offer.noFix }) : "")}
          />
        </Empty>
      )}
    </Dialog>
  );
}
