import { Download, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { canFix } from "../../engine/causes/index.ts";
import type { Cause } from "../../engine/report/causes.ts";
import { undoFix, undoStore } from "../fixes/apply.ts";
import { useCanPatch, useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { downloadCatalog } from "../share/download.ts";
import { useWork } from "../state/case-store.ts";

/** Fixing everything, and what follows any fix: its download, or its undoing. */
export function FixActions({ causes }: { causes: Cause[] }): ReactNode {
  const file = useWork("catalog", "catalogName");
  const isFixed = useStore(undoStore).at(-1)?.after === file.catalog;
  const isInCatalog = useIsWrittenInCatalog();
  const canPatch = useCanPatch();
  return (
    <div className="actions">
      {isFixed && (
        <>
          <button type="button" className="button small" onClick={undoFix}>
            <Undo2 aria-hidden />
            Undo fix
          </button>
          <button type="button" className="button small" onClick={() => downloadCatalog(file)}>
            <Download aria-hidden />
            Download fixed file
          </button>
        </>
      )}
      {isInCatalog && causes.some(({ id, severity }) => severity !== "info" && canFix(id)) && (
        <button
          type="button"
          className="button small"
          disabled={!canPatch}
          onClick={() => showDialog({ kind: "fix-all" })}
        >
          Fix all…
        </button>
      )}
    </div>
  );
}
