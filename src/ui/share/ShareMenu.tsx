import { Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace, type Workspace } from "../state/workspace.ts";
import { Menu, type MenuSection } from "../widgets/Menu.tsx";
import { downloadCase } from "./download.ts";

type Actions = typeof import("./actions.ts");

export function ShareMenu(): ReactNode {
  const workspace = useWorkspace();
  return <Menu primary label="Share" icon={<Share2 aria-hidden />} sections={() => sectionsFor(workspace)} />;
}

function sectionsFor(workspace: Workspace): MenuSection[] {
  // Fetched as the menu opens, so that the copy follows the click closely enough to be allowed.
  const actions = import("./actions.ts");
  const item = (label: string, detail: string, action: Exclude<keyof Actions, "shareFinding">) => ({
    label,
    detail,
    run: () => void actions.then((loaded) => loaded[action](workspace)),
  });
  const { call, inspection } = workspace;
  const ifCall = <T,>(items: T[]): T[] =>
    call.result && !call.pending && !call.problem && !inspection.pending ? items : [];
  return [
    {
      items: [
        ...(workspace.tool
          ? [item("Copy link to this tool", "Its schema, the call and the settings", "shareTool")]
          : []),
        item(
          "Copy link to the whole catalog",
          "All of it is in the link; nothing is uploaded",
          "shareCatalog",
        ),
      ],
    },
    {
      items: ifCall([
        item("Copy bug report", "Markdown: verdict, schemas, call and link", "shareBugReport"),
        item("Copy as Playwright test", "Keeps this case as a regression check", "shareTest"),
      ]),
    },
    {
      items: [
        {
          label: "Download as a file",
          detail: "For a case too large for a link",
          run: () => downloadCase(workspace.state),
        },
      ],
    },
  ];
}
