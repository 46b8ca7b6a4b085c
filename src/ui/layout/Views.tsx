import { Tabs } from "radix-ui";
import { type ComponentType, type MouseEvent, type ReactNode, Suspense } from "react";
import type { View } from "../../case/case.ts";
import { CallPane } from "../call/CallPane.tsx";
import { useResults } from "../compute/results.ts";
import { Pipeline } from "../pipeline/Pipeline.tsx";
import { useSelectedStage } from "../schema/stages.ts";
import { currentSelection, useOpenCase, useSelection, useWork } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { ToolHeading } from "../verdict/ToolHeading.tsx";
import { Verdict } from "../verdict/Verdict.tsx";
import { ToneIcon } from "../widgets/feedback.tsx";
import { needsAttention, statusOf } from "../widgets/Status.tsx";
import { ErrorBoundary } from "./ErrorBoundary.tsx";
import { lazy } from "./lazy.tsx";
import { Split } from "./Split.tsx";
import { useShowsTool, useTallTree } from "./scope.ts";

const SchemaDiff = lazy(() => import("../schema/SchemaDiff.tsx"));
const StageNotes = lazy(() => import("../pipeline/StageNotes.tsx"));
const PropertyForms = lazy(() => import("../forms/PropertyForms.tsx"));

/** In the order of the tabs: the whole catalog, then the selected tool, then the inputs. */
const TABS: Record<View, { title: string; Pane: ComponentType; startsGroup?: boolean }> = {
  summary: { title: "Summary", Pane: lazy(() => import("../summary/SummaryView.tsx")) },
  overview: { title: "Overview", Pane: lazy(() => import("../overview/OverviewView.tsx")) },
  review: { title: "Review", Pane: lazy(() => import("../review/ReviewView.tsx")) },
  explain: { title: "Error", Pane: lazy(() => import("../explain/ExplainView.tsx")) },
  schema: { title: "Schema", Pane: SchemaView, startsGroup: true },
  tree: { title: "Tree", Pane: lazy(() => import("../tree/TreeView.tsx")) },
  code: { title: "Code", Pane: lazy(() => import("../code/CodeView.tsx")) },
  catalog: { title: "Catalog", Pane: lazy(() => import("../catalog/CatalogView.tsx")), startsGroup: true },
  own: { title: "Own code", Pane: lazy(() => import("../own/OwnCodeView.tsx")) },
};

/** Focuses a clicked tab with no focus ring. The tab library focuses by script, which would show the ring. */
function focusWithoutRing({ currentTarget }: MouseEvent<HTMLElement>): void {
  currentTarget.focus({ focusVisible: false });
}

export function Views(): ReactNode {
  const { analysis, hasFirstVerdict } = useResults("analysis", "hasFirstVerdict");
  const { code, error } = useWork("code", "error");
  const { caseId } = useOpenCase("caseId");
  const { view: shown } = useSelection("view");
  const { Pane } = TABS[shown];
  const status = statusOf(analysis.findings);
  const isUnused: Record<string, boolean> = { own: Object.keys(code).length === 0, explain: error === "" };
  const tabs = Object.entries(TABS).filter(([view]) => view === shown || !isUnused[view]);
  const showsTool = useShowsTool();
  const showsForms = useSelectedStage() === "model" && shown === "schema" && hasFirstVerdict;
  const [isTreeTall] = useTallTree();
  const showsCall = showsTool && !(shown === "tree" && isTreeTall);
  // The tree and the editors need the room more than the call does.
  const callSize = shown === "schema" || shown === "code" ? "40%" : 150;
  const content = (
    <Tabs.Content key={shown} value={shown} className="view-frame" data-holds-focus tabIndex={-1}>
      <ErrorBoundary>
        <Suspense>
          {/* Each case remounts the view, except the diff, which would flicker between introduction steps. */}
          <Pane key={shown === "schema" ? "" : caseId} />
        </Suspense>
        <Suspense>{hasFirstVerdict && (shown === "schema" || shown === "tree") && <StageNotes />}</Suspense>
        <Suspense>{showsForms && <PropertyForms />}</Suspense>
      </ErrorBoundary>
    </Tabs.Content>
  );
  return (
    <Tabs.Root
      className="stage"
      data-shows-tool={showsTool}
      value={shown}
      onValueChange={(view) => view !== currentSelection().view && navigate({ view: view as View })}
    >
      <div className="tabs-row">
        <Tabs.List className="tabs" aria-label="Views">
          {tabs.map(([view, { title, startsGroup }]) => (
            <Tabs.Trigger
              key={view}
              value={view}
              data-starts-group={startsGroup}
              onMouseDownCapture={focusWithoutRing}
            >
              {title}
              {view === "summary" && needsAttention(status) && <ToneIcon tone={status.tone} />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {!showsTool && <Pipeline compact />}
      </div>
      {showsCall && <ToolHeading />}
      {showsCall && <Verdict />}
      {showsTool && <Pipeline />}
      {showsCall ? (
        <Split label="Resize the call" orientation="vertical" secondSize={callSize}>
          {content}
          <ErrorBoundary>
            <CallPane />
          </ErrorBoundary>
        </Split>
      ) : (
        content
      )}
    </Tabs.Root>
  );
}

/** The diff is on the first screen, but the first verdict does not wait for it. */
function SchemaView(): ReactNode {
  const { hasFirstVerdict } = useResults("hasFirstVerdict");
  return (
    <div className="view" data-testid="schema-diff">
      {hasFirstVerdict && <SchemaDiff />}
    </div>
  );
}
