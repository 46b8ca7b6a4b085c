import type { ReactNode } from "react";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import type { Finding, LocatedFinding } from "../../engine/findings/types.ts";
import { locationInTool } from "../../engine/formats/summary.ts";
import { shownChange } from "../../engine/report/advice.ts";
import { count } from "../../engine/text.ts";
import { PASTED_FILE } from "../../sandbox/protocol.ts";
import { useResults } from "../compute/results.ts";
import { useCanPatch } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { shareFinding } from "../share/actions.ts";
import { navigate } from "../state/history.ts";
import { showFinding } from "../state/reproductions.ts";
import { Button } from "../widgets/controls.tsx";
import { Message } from "../widgets/feedback.tsx";
import "../own/own.css";

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  const { tools } = useResults("tools");
  const canPatch = useCanPatch();
  const hasTool = tools.some(({ name }) => name === finding.tool);
  const showCall = (): void => {
    showFinding(finding);
    document.querySelector(".call")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <>
      <FindingText finding={finding} />
      {hasTool && (
        <div className="actions">
          {finding.witness && (
            <Button
              label={`Show ${PAYLOAD_NOUNS[finding.schema]}`}
              title={JSON.stringify(finding.witness).slice(0, 300)}
              onClick={showCall}
            />
          )}
          {canPatch && shownChange(finding) && (
            <Button
              label={finding.fix ? "Fix…" : "Choose…"}
              onClick={() => showDialog({ kind: "fix", finding })}
            />
          )}
          <Button
            label="Share"
            aria-label="Share this finding"
            title="Copy a link to the smallest schema and call that show this"
            onClick={() => void shareFinding(finding)}
          />
        </div>
      )}
    </>
  );
}

/** A finding's location, which opens in the diff by default, and its message. */
export function FindingText({ finding, onOpen }: { finding: Finding; onOpen?(): void }): ReactNode {
  const open = onOpen ?? (() => showFinding(finding));
  const { tool, schema, message, recorded } = finding;
  const seen = recorded ? ` Seen in ${count(recorded.count, `recorded ${PAYLOAD_NOUNS[schema]}`)}.` : "";
  return (
    <div className="grow">
      <Site finding={finding} />
      {tool && (
        <button type="button" className="link-button pointer" onClick={open}>
          <strong>{tool}</strong> {locationInTool(finding)}
        </button>
      )}
      <Message as="p" text={message + seen} />
    </div>
  );
}

/** The location of a finding in the server's own code, if that is known. */
function Site({ finding: { file, position } }: { finding: LocatedFinding }): ReactNode {
  if (!file || !position) return null;
  const { line } = position;
  if (file !== PASTED_FILE) return <code className="site">{`${file}:${line}`}</code>;
  const show = (): void => navigate({ view: "own", focus: { pointer: "", line, by: "other" } });
  return (
    <button type="button" className="site link-button" title="Show it in your code" onClick={show}>
      line {line}
    </button>
  );
}
