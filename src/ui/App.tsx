import { lazy, type ReactNode, Suspense } from "react";
import { CallPane } from "./call/CallPane.tsx";
import { useDropAndPaste } from "./catalog/useDropAndPaste.ts";
import { useWorkspaceValue } from "./compute/useWorkspaceValue.ts";
import { Header } from "./header/Header.tsx";
import { dialogStore } from "./layout/dialogs.ts";
import { ErrorBoundary } from "./layout/ErrorBoundary.tsx";
import { Notices } from "./layout/Notices.tsx";
import { Split } from "./layout/Split.tsx";
import { Views } from "./layout/Views.tsx";
import { caseStore } from "./state/case-store.ts";
import { useStore } from "./state/store.ts";
import { WorkspaceContext } from "./state/workspace.ts";
import { Story } from "./story/Story.tsx";
import { ToolList } from "./tools/ToolList.tsx";
import { Verdict } from "./verdict/Verdict.tsx";

const DialogHost = lazy(() => import("./layout/DialogHost.tsx"));

export function App(): ReactNode {
  const workspace = useWorkspaceValue(useStore(caseStore));
  const dialog = useStore(dialogStore);
  const dragging = useDropAndPaste();
  // Lists and editors of the whole catalog need the room more than the call does.
  const isAboutOneTool = ["schema", "tree", "code"].includes(workspace.state.view);
  return (
    <WorkspaceContext value={workspace}>
      <Header />
      <Notices />
      <Story />
      <main className="workspace">
        <Split label="Resize the tool list" orientation="horizontal" firstSize={248}>
          <ToolList />
          <div className="stage">
            <Verdict />
            <Split label="Resize the call" orientation="vertical" secondSize={isAboutOneTool ? "40%" : 236}>
              <Views />
              <ErrorBoundary>
                <CallPane />
              </ErrorBoundary>
            </Split>
          </div>
        </Split>
      </main>
      <Suspense>{dialog && <DialogHost request={dialog} />}</Suspense>
      {dragging && <div className="drop-zone">Drop a catalog to open it</div>}
    </WorkspaceContext>
  );
}
