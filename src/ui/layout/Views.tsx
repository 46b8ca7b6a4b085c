import { Tabs } from "radix-ui";
import { type ComponentType, lazy, type MouseEvent, type ReactNode, Suspense } from "react";
import type { View } from "../../case/case.ts";
import { useResults } from "../compute/results.ts";
import { SchemaView } from "../schema/SchemaView.tsx";
import { currentPlace, useOpenCase, usePlace, useWork } from "../state/case-store.ts";
import { go } from "../state/history.ts";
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
  const { analysis } = useResults("analysis");
  const { code } = useWork("code");
  const { caseId } = useOpenCase("caseId");
  const { view: shown } = usePlace("view");
  const { Pane } = TABS[shown];
  const status = statusOf(analysis.findings);
  const hasOwnCode = shown === "own" || Object.keys(code).length > 0;
  const tabs = Object.entries(TABS).filter(([view]) => view !== "own" || hasOwnCode);
  return (
    <Tabs.Root
      className="views"
      value={shown}
      onValueChange={(view) => view !== currentPlace().view && go({ view: view as View })}
    >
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
      <Tabs.Content key={shown} value={shown} className="view-frame" data-holds-focus tabIndex={-1}>
        <ErrorBoundary>
          <Suspense>
            {/* A view starts afresh with each case; the diff stays, so that the story does not flicker. */}
            <Pane key={shown === "schema" ? "" : caseId} />
          </Suspense>
        </ErrorBoundary>
      </Tabs.Content>
    </Tabs.Root>
  );
}
