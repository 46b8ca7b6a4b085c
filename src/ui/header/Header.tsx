import { Braces } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useStore } from "zustand";
import { showDialog } from "../layout/dialogs.ts";
import { ShareMenu } from "../share/ShareMenu.tsx";
import { type Draft, describeDraft, draftStore, listDrafts } from "../state/drafts.ts";
import { navigate } from "../state/history.ts";
import { openDraft, openError, openExample, openFile } from "../state/open-case.ts";
import { themeStore, toggleTheme } from "../state/theme.ts";
import { EXAMPLES } from "../story/examples.ts";
import { Button, FileInput } from "../widgets/controls.tsx";
import { Menu, type MenuItem, type MenuSection } from "../widgets/Menu.tsx";

const MAX_LISTED_DRAFTS = 6;

function exampleSections(): MenuSection[] {
  const items = EXAMPLES.map((example) => ({
    label: example.title,
    detail: example.detail,
    run: () => void openExample(example),
  }));
  return [{ items }];
}

function settingsSections(): MenuSection[] {
  const items = [
    { label: "Options…", detail: "Server name, broken sources", run: () => showDialog({ kind: "options" }) },
    { label: `Switch to the ${themeStore.getState() === "dark" ? "light" : "dark"} theme`, run: toggleTheme },
    { label: "Third-party licences", run: () => open("./licenses.txt", "_blank", "noopener") },
  ];
  return [{ items }];
}

export function Header(): ReactNode {
  return (
    <header className="header">
      <h1 className="brand">
        <img src="./icon.svg" alt="" width={26} height={26} />
        Wiretype
      </h1>
      <p className="tagline">See what happens to an MCP tool’s schema on its way from server to model.</p>
      <div className="header-inputs">
        <OpenMenu />
        <Menu label="Examples" sections={exampleSections} />
        <Button
          large
          icon={Braces}
          label="Own code"
          data-testid="own-code"
          onClick={() => navigate({ view: "own" })}
        />
        <Menu label="Settings" sections={settingsSections} />
      </div>
      <ShareMenu />
    </header>
  );
}

function OpenMenu(): ReactNode {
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
