import { Play, Wand2 } from "lucide-react";
import type { ReactNode } from "react";
import { canFix } from "../../engine/causes/index.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import type { Cause } from "../../engine/report/causes.ts";
import { useCanPatch, useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { showFinding } from "../state/reproductions.ts";

interface Props {
  cause: Cause;
  lead: LocatedFinding;
  example: LocatedFinding | undefined;
  isFirst: boolean;
}

function show(finding: LocatedFinding): void {
  if (finding.tool) showFinding(finding);
  else navigate({ view: "catalog", focus: { pointer: "", line: finding.position?.line, by: "other" } });
}

/** A cause's example and its fix. What a converter loses is fixed in the converter, and not in the catalog. */
export function CauseActions({ cause, lead, example, isFirst }: Props): ReactNode {
  const { converter } = useSelection("converter");
  const isInCatalog = useIsWrittenInCatalog();
  const canPatch = useCanPatch();
  const isConverters = lead.step === "conversion";
  const fixClass = `button small${isFirst ? " primary" : ""}`;
  return (
    <div className="actions">
      <button
        type="button"
        className="button small"
        data-testid="show-example"
        onClick={() => show(example ?? lead)}
      >
        <Play aria-hidden />
        {example ? "Show example" : "Show where"}
      </button>
      {isConverters && isInCatalog && !["none", "faithful", "resilient"].includes(converter) && (
        <button
          type="button"
          className={fixClass}
          onClick={() => setSelection({ converter: "faithful", stages: null })}
        >
          <Wand2 aria-hidden />
          Try faithful
        </button>
      )}
      {!isConverters && isInCatalog && canFix(cause.id) && (
        <button
          type="button"
          className={fixClass}
          disabled={!canPatch}
          onClick={() => showDialog({ kind: "fix-all", cause: cause.id })}
        >
          <Wand2 aria-hidden />
          Fix…
        </button>
      )}
    </div>
  );
}
