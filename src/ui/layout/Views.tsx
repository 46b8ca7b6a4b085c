import { Tabs } from "radix-ui";
import { type ComponentType, lazy, type MouseEvent, type ReactNode, Suspense } from "react";
import type { View } from "../../case/case.ts";
import { SchemaView } from "../schema/SchemaView.tsx";
import { select } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { statusOf } from "../widgets/Status.tsx";
import { ErrorBoundary } from "./ErrorBoundary.tsx";

/** In the order of the tabs: the selected tool, then the whole catalog, then the inputs. */
const TABS: Record<View, { title: string; Pane: ComponentType; startsGroup?: boolean }> = {
  schema: { title: "Schema", Pane: SchemaView },
  tree: { title: "Tree", Pane: lazy(() => import("../tree/TreeView.tsx")) },
  code: { title: "Code", Pane: lazy(() => import("../code/CodeView.tsx")) },
  overview: {
    title: "Overview",
    Pane: lazy(() => import("../overview/OverviewView.tsx")),
    startsGroup: true,
  },
  findings: { title: "Findings", Pane: lazy(() => import("../findings/FindingsView.tsx")) },
  review: { title: "Review", Pane: lazy(() => import("../review/ReviewView.tsx")) },
  catalog: { title: "Catalog", Pane: lazy(() => import("../catalog/CatalogView.tsx")), startsGroup: true },
  own: { title: "Own code", Pane: lazy(() => import("../own/OwnCodeView.tsx")) },
};

/** The library moves the focus by script, which would draw the keyboard's ring on a click. */
function focusQuietly({ currentTarget }: MouseEvent<HTMLElement>): void {
  currentTarget.focus({ focusVisible: false });
}

export function Views(): ReactNode {
  const { state, analysis, caseId } = useWorkspace();
  const { Pane } = TABS[state.view];
  const status = statusOf(analysis.findings);
  const hasOwnCode = state.view === "own" || Object.keys(state.code).length > 0;
  const tabs = Object.entries(TABS).filter(([view]) => view !== "own" || hasOwnCode);
  return (
    <Tabs.Root className="views" value={state.view} onValueChange={(view) => select({ view: view as View })}>
      <Tabs.List className="tabs" aria-label="Views">
        {tabs.map(([view, { title, startsGroup }]) => (
          <Tabs.Trigger
            key={view}
            value={view}
            data-starts-group={startsGroup}
            onMouseDownCapture={focusQuietly}
          >
            {title}
            {view === "findings" && status.amount > 0 && (
              <span className="tab-count" data-tone={status.tone} title={status.words} aria-hidden>
                {status.amount}
              </span>
            )}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content key={state.view} value={state.view} className="view-frame" tabIndex={-1}>
        <ErrorBoundary>
          <Suspense>
            {/* A view starts afresh with each case; the diff stays, so that the story does not flicker. */}
            <Pane key={state.view === "schema" ? "" : caseId} />
          </Suspense>
        </ErrorBoundary>
      </Tabs.Content>
    </Tabs.Root>
  );
}
