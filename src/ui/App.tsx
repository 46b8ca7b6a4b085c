import { lazy, type ReactNode, Suspense } from "react";
import { useStore } from "zustand";
import { CallPane } from "./call/CallPane.tsx";
import { useDropAndPaste } from "./catalog/useDropAndPaste.ts";
import { Header } from "./header/Header.tsx";
import { dialogStore } from "./layout/dialogs.ts";
import { ErrorBoundary } from "./layout/ErrorBoundary.tsx";
import { Notices } from "./layout/Notices.tsx";
import { Split } from "./layout/Split.tsx";
import { Views } from "./layout/Views.tsx";
import { usePlace } from "./state/case-store.ts";
import { Story } from "./story/Story.tsx";
import { ToolList } from "./tools/ToolList.tsx";
import { Verdict } from "./verdict/Verdict.tsx";

const DialogHost = lazy(() => import("./layout/DialogHost.tsx"));

export function App(): ReactNode {
  const { view } = usePlace("view");
  const dialog = useStore(dialogStore);
  const dragging = useDropAndPaste();
  // Lists and editors of the whole catalog need the room more than the call does.
  const isAboutOneTool = ["schema", "tree", "code"].includes(view);
  return (
    <>
      <Header />
      <Notices />
      <Story />
      <main className="workspace" tabIndex={-1}>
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
    </>
  );
}
