import { type ReactNode, useRef } from "react";
import { showDialog } from "../layout/dialogs.ts";
import { listDrafts } from "../state/drafts.ts";
import { openDraft, openFile } from "../state/opening.ts";
import { FileInput } from "../widgets/FileInput.tsx";
import { Menu, type MenuSection } from "../widgets/Menu.tsx";

export function OpenMenu(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const sections = (): MenuSection[] => {
    const drafts = listDrafts();
    return [
      {
        items: [
          { label: "File…", detail: "Or drop one anywhere on the page", run: () => input.current?.click() },
          {
            label: "Paste…",
            detail: "A catalog, one tool or a bare schema",
            run: () => showDialog({ kind: "paste" }),
          },
          {
            label: "Server or URL…",
            detail: "Streamable HTTP, or a catalog file",
            run: () => showDialog({ kind: "url" }),
          },
        ],
      },
      {
        title: "Drafts in this browser",
        items: drafts.map((draft) => ({
          label: draft.name || "Untitled",
          detail: new Date(draft.savedAt).toLocaleString(),
          run: () => void openDraft(draft),
        })),
      },
      {
        items:
          drafts.length > 0 ? [{ label: "Delete drafts…", run: () => showDialog({ kind: "drafts" }) }] : [],
      },
    ];
  };
  return (
    <>
      <Menu label="Open" sections={sections} />
      <FileInput ref={input} label="Open a catalog file" testId="catalog-file" onFile={openFile} />
    </>
  );
}
