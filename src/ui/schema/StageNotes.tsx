import type { ReactNode } from "react";
import type { SchemaStage } from "../../case/case.ts";
import { clientLabel } from "../../engine/clients/ids.ts";
import { count } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { useShownSchemas } from "../compute/shown-schemas.ts";
import { setFocus, useSelection } from "../state/case-store.ts";
import { LinkButton } from "../widgets/buttons.tsx";
import { FiringList } from "../widgets/EvidenceList.tsx";
import { Message } from "../widgets/Message.tsx";

/** The converter's notes and the client's rules for the stages that are shown. */
export function StageNotes({ stages }: { stages: SchemaStage[] }): ReactNode {
  const { inspection, analysis, tool } = useResults("inspection", "analysis", "tool");
  const { direction } = useSelection("direction");
  const { notes = [], firings = [] } = useShownSchemas() ?? {};
  const { view } = inspection.value ?? {};
  const description = inspection.value?.description ?? "";
  const showsModel = view && !view.blockedBy && stages.includes("model");
  const blocker = showsModel && analysis.blockers.find(({ client }) => client === view.client);
  return (
    <>
      {blocker && (
        <Message
          as="p"
          className="callout-box"
          data-tone="error"
          text={`The model never sees this: ${blocker.tool === null ? "the catalog as a whole" : `\`${blocker.tool}\``} makes every tool fail. ${blocker.firing.message}`}
        />
      )}
      {showsModel && view.description !== null && view.description !== description && (
        <details className="notes" data-testid="tool-description">
          <summary>
            {clientLabel(view.client)} changes the description: the model gets{" "}
            {count(view.description.length, "character")} in place of {count(description.length, "character")}
          </summary>
          <p className="description">{view.description}</p>
        </details>
      )}
      {view && (showsModel || direction === "output") && firings.length > 0 && (
        <details className="notes">
          <summary>
            {count(new Set(firings.map(({ rule }) => rule.id)).size, "rule")} of {clientLabel(view.client)}{" "}
            applied
            {showsModel && view.sentName !== tool?.name && (
              <Message text={`; the model knows this tool as \`${view.sentName}\``} />
            )}
          </summary>
          <FiringList firings={firings} />
        </details>
      )}
      {notes.length > 0 && (
        <details className="notes" open={notes.length <= 2}>
          <summary>{count(notes.length, "note")} from the converter</summary>
          <ul className="firings">
            {notes.map(({ kind, pointer, message }) => (
              <li key={kind + pointer}>
                <LinkButton pointer label={pointer || "(root)"} onClick={() => setFocus(pointer)} />{" "}
                <Message text={message} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
