import type { ReactNode } from "react";
import type { Finding } from "../../engine/findings/types.ts";
import { showDialog } from "../layout/dialogs.ts";
import { shareFinding } from "../share/actions.ts";
import { select } from "../state/case-store.ts";
import { caseOfFinding } from "../state/navigation.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Message } from "../widgets/Message.tsx";

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  const workspace = useWorkspace();
  const hasTool = workspace.tools.some(({ name }) => name === finding.tool);
  const canFix =
    finding.step !== "conversion" && workspace.catalog.current && workspace.state.converter !== "own-zod";
  return (
    <>
      <FindingText finding={finding} />
      {hasTool && (
        <div className="actions">
          <ShowCall finding={finding} />
          {canFix && (
            <button
              type="button"
              className="button small"
              onClick={() => showDialog({ kind: "fix", finding })}
            >
              Fix…
            </button>
          )}
          <button
            type="button"
            className="button small"
            aria-label="Share this finding"
            title="Copy a link to the least schema and call that show this"
            onClick={() => void shareFinding(workspace, finding)}
          >
            Share
          </button>
        </div>
      )}
    </>
  );
}

/** The place, which opens in the diff, and the sentence. */
export function FindingText({ finding }: { finding: Finding }): ReactNode {
  const workspace = useWorkspace();
  const { tool, pointer, schema, step, message } = finding;
  const showPlace = (): void => {
    const stages = step === "client" ? (["source", "model"] as ["source", "model"]) : null;
    select({
      ...caseOfFinding(workspace, finding),
      stages,
      view: schema === "output" ? "catalog" : "schema",
    });
    workspace.setFocus(schema === "output" ? "" : pointer);
  };
  return (
    <div className="grow">
      {tool && (
        <button type="button" className="link-button pointer" onClick={showPlace}>
          <strong>{tool}</strong> {schema === "output" && "outputSchema"}
          {pointer}
        </button>
      )}
      <p>
        <Message text={message} />
      </p>
    </div>
  );
}

export function ShowCall({ finding }: { finding: Finding }): ReactNode {
  const workspace = useWorkspace();
  if (!finding.witness) return null;
  const show = (): void => {
    select(caseOfFinding(workspace, finding));
    document.querySelector(".call")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <button
      type="button"
      className="button small"
      title={JSON.stringify(finding.witness).slice(0, 300)}
      onClick={show}
    >
      Show call
    </button>
  );
}
