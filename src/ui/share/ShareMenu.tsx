import { Share2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import { holdsRecorded, inUse } from "../../case/minimal-case.ts";
import { messageOf } from "../../engine/errors.ts";
import { isFromLog } from "../../engine/pipeline/steps.ts";
import { joinWords } from "../../engine/text.ts";
import { currentResults, resultStore, useResults } from "../compute/results.ts";
import { isCatalogWide, showsTool } from "../layout/scope.ts";
import { caseOf, caseStore } from "../state/case-store.ts";
import { notify } from "../state/notices.ts";
import { Menu, type MenuItem, type MenuSection } from "../widgets/Menu.tsx";
import { shownSubject } from "./subject.ts";

const loadActions = () => import("./actions.ts");
type Action = Exclude<keyof Awaited<ReturnType<typeof loadActions>>, "shareFinding">;

export function ShareMenu(): ReactNode {
  const { hasFirstVerdict } = useResults("hasFirstVerdict");
  // An open menu gains its reports when the check or the review ends.
  useStore(resultStore, ({ analysis }) => analysis.complete);
  useStore(shownSubject, Boolean);
  // Load the sharing code early: it then works offline, and browsers allow a copy only soon after a click.
  useEffect(() => {
    if (hasFirstVerdict) loadActions().catch(() => {});
  }, [hasFirstVerdict]);
  return <Menu primary label="Share" icon={<Share2 aria-hidden />} sections={sections} />;
}

function item(label: string, detail: string, action: Action): MenuItem {
  const fail = (error: unknown): void =>
    notify({ topic: "copy", tone: "error", message: `Nothing was shared. ${messageOf(error)}` });
  return { label, detail, run: () => void loadActions().then((actions) => actions[action](), fail) };
}

/** Each item says what it holds. */
function sections(): MenuSection[] {
  const { call, tool, catalog, setup, analysis } = currentResults();
  const { view, converter, wasObserved, review, code, direction, wasRecorded } = inUse(caseOf());
  const isServer = converter === "own-server";
  const codeName = isServer ? "your server's whole file" : Object.keys(code).length > 0 && "your code";
  const list = (...parts: (string | false)[]): string =>
    joinWords([...parts, codeName, "the settings"].filter((part) => part !== false));
  const zodNote = wasObserved ? " as published (not your zod)" : "";
  const noun = PAYLOAD_NOUNS[direction];
  const needsServer = !isCatalogWide(view) && isFromLog(call.result);
  const redacted = wasRecorded && !needsServer && `a replacement for this ${noun}`;
  const ofTool = list(`Its schema${zodNote}`, "any tool that blocks it", redacted || `its ${noun}s`);
  const ofCatalog = list(
    wasRecorded ? "The tool list without the log" : `The whole catalog${zodNote}`,
    wasRecorded ? showsTool(caseStore.getState()) && redacted : "your calls",
    review?.kind === "catalog" && "the other catalog",
  );
  const ofPart = list(view === "explain" ? "The error" : "The open row", "the tools that cause it");
  const ofView = view === "explain" || shownSubject.getState()?.reduce ? ofPart : ofCatalog;
  const viewName = isCatalogWide(view) && `this ${view === "explain" ? "answer" : view}`;
  const links = [item(`Copy link to ${viewName || "the whole catalog"}`, ofView, "shareView")];
  if (tool && !catalog.problem && !needsServer && showsTool(caseStore.getState()))
    links.unshift(item("Copy link to this tool", ofTool, "shareTool"));

  const subject = viewName || (isServer ? "this tool's registration" : "this verdict and the schema");
  const ofReport = needsServer
    ? "Markdown of this tool's findings. Only your server can repeat this verdict"
    : `Markdown of ${subject}, with ${isServer ? "a link that has no code" : "its link"}`;
  const reports = [item("Copy bug report", ofReport, "shareBugReport")];
  // A link cannot reach the running server that gave this outcome, and has no log to give this summary or review.
  const isCheck = view === "summary" || view === "overview";
  const needsLog = (isCheck || view === "review") && wasRecorded;
  if (!setup?.serverKey && !needsServer && !needsLog)
    reports.push(item("Copy as Playwright test", "Expects what is on screen", "shareTest"));
  const isChecked = isCheck ? analysis.complete : shownSubject.getState();
  const besides = holdsRecorded(caseOf()) ? "the log and its private recorded values, " : "";
  const ofFile = `As the whole link, with ${besides}both of your converters and what a review compares with`;
  return [
    { title: "Nothing is uploaded", items: links },
    { items: (viewName ? isChecked : call.result) ? reports : [] },
    { items: [item("Download as a file", ofFile, "downloadWhole")] },
  ];
}
