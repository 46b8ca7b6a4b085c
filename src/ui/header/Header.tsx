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

export function Header(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const drafts = useStore(draftStore);
  const chooseFile = (): void => input.current?.click();
  return (
    <header className="header">
      <h1 className="brand">
        <img src="./icon.svg" alt="" width={26} height={26} />
        Wiretype
      </h1>
      <p className="tagline">See what happens to an MCP tool’s schema on its way from server to model.</p>
      <div className="header-inputs">
        <Menu label="Open" sections={() => openSections(drafts, chooseFile)} onOpen={listDrafts} />
        <FileInput ref={input} label="Open a catalog file" testId="catalog-file" onFile={openFile} />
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

function openSections(drafts: Draft[], chooseFile: () => void): MenuSection[] {
  const items = [
    menuItem("File…", "Or drop one anywhere on the page", chooseFile),
    menuItem("Paste…", "A catalog, one tool or a bare schema", () => showDialog({ kind: "paste" })),
    menuItem("Server or URL…", "Streamable HTTP, or a catalog file", () => showDialog({ kind: "url" })),
    menuItem("Explain an error…", "Or paste one anywhere on the page", () => openError()),
  ];
  const draftItem = (draft: Draft): MenuItem =>
    menuItem(draft.name || "Untitled", describeDraft(draft), () => openDraft(draft));
  return [
    { items },
    { title: "Drafts in this browser", items: drafts.slice(0, MAX_LISTED_DRAFTS).map(draftItem) },
    { items: drafts.length > 0 ? [menuItem("All drafts…", "", () => showDialog({ kind: "drafts" }))] : [] },
  ];
}

function exampleSections(): MenuSection[] {
  return [{ items: EXAMPLES.map((each) => menuItem(each.title, each.detail, () => openExample(each))) }];
}

function settingsSections(): MenuSection[] {
  const items = [
    menuItem("Options…", "Server name, broken sources", () => showDialog({ kind: "options" })),
    menuItem(`Switch to the ${themeStore.getState() === "dark" ? "light" : "dark"} theme`, "", toggleTheme),
    menuItem("Third-party licences", "", () => open("./licenses.txt", "_blank", "noopener")),
  ];
  return [{ items }];
}

function menuItem(label: string, detail: string, run: () => unknown): MenuItem {
  return { label, detail, run };
}
