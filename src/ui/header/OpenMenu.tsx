import { type ReactNode, useRef } from "react";
import { useStore } from "zustand";
import { showDialog } from "../layout/dialogs.ts";
import { type Draft, describeDraft, draftStore, listDrafts } from "../state/drafts.ts";
import { openDraft, openError, openFile } from "../state/open-case.ts";
import { FileInput } from "../widgets/inputs.tsx";
import { Menu, type MenuItem, type MenuSection } from "../widgets/Menu.tsx";

const MAX_LISTED_DRAFTS = 6;

export function OpenMenu(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const drafts = useStore(draftStore);
  const openItems: MenuItem[] = [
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
    { label: "Explain an error…", detail: "Or paste one anywhere on the page", run: () => void openError() },
  ];
  const sections = (): MenuSection[] => [
    { items: openItems },
    { title: "Drafts in this browser", items: drafts.slice(0, MAX_LISTED_DRAFTS).map(draftItem) },
    { items: drafts.length > 0 ? [{ label: "All drafts…", run: () => showDialog({ kind: "drafts" }) }] : [] },
  ];
  return (
    <>
      <Menu label="Open" sections={sections} onOpen={listDrafts} />
      <FileInput ref={input} label="Open a catalog file" testId="catalog-file" onFile={openFile} />
    </>
  );
}

function draftItem(draft: Draft): MenuItem {
  return { label: draft.name || "Untitled", detail: describeDraft(draft), run: () => void openDraft(draft) };
}
