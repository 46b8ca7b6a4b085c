import type { ReactNode } from "react";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import type { Reproduction } from "../../engine/findings/reproduction.ts";
import type { Finding } from "../../engine/findings/types.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { Site } from "../own/Site.tsx";
import { shareFinding } from "../share/actions.ts";
import { reproduceFinding, showFinding, showReproduction } from "../state/reproductions.ts";
import { Message } from "../widgets/Message.tsx";

export function FindingRow({ finding }: { finding: Finding }): ReactNode {
  const { tools, catalog } = useResults("tools", "catalog");
  const isInCatalog = useIsWrittenInCatalog();
  const hasTool = tools.some(({ name }) => name === finding.tool);
  const canFix = finding.step !== "conversion" && catalog.current && isInCatalog;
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
            onClick={() => void shareFinding(finding)}
          >
            Share
          </button>
        </div>
      )}
    </>
  );
}

interface Props {
  finding: Finding;
  /** For a finding that is not of the open catalog alone. */
  reproduction?: Reproduction<ToolEntry>;
}

/** The place, which opens in the diff, and the sentence. */
export function FindingText({ finding, reproduction }: Props): ReactNode {
  const { tool, pointer, schema, message } = finding;
  return (
    <div className="grow">
      <Site finding={finding} />
      {tool && (
        <button
          type="button"
          className="link-button pointer"
          onClick={() => showFinding(finding, reproduction)}
        >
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

export function ShowCall({ finding, reproduction }: Props): ReactNode {
  if (!finding.witness) return null;
  const show = (): void => {
    showReproduction(reproduction ?? reproduceFinding(finding));
    document.querySelector(".call")?.scrollIntoView({ block: "nearest" });
  };
  return (
    <button
      type="button"
      className="button small"
      title={JSON.stringify(finding.witness).slice(0, 300)}
      onClick={show}
    >
      Show {PAYLOAD_NOUNS[finding.schema]}
    </button>
  );
}
