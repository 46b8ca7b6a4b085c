import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { codeInUse } from "../../case/minimal-case.ts";
import { count } from "../../engine/text.ts";
import { toolAt, useResults } from "../compute/results.ts";
import { converterLabel } from "../header/converters.ts";
import { caseStore, type OpenCase, setSelection, useSelection, useWork } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { dismiss, type Notice, noticeStore } from "../state/notices.ts";
import { tryOpen } from "../state/open-case.ts";
import { Button, IconButton } from "../widgets/controls.tsx";
import { Message, ToneIcon } from "../widgets/feedback.tsx";
import { isCatalogWide } from "./scope.ts";

/** A notice that follows from the state, so it cannot be dismissed. */
type Banner = Omit<Notice, "topic">;

/** Banners for what needs attention, and toasts for what is done. */
export function Notices(): ReactNode {
  const notices = useStore(noticeStore);
  const banners = [useCatalogBanner(), useEditBanner(), useCodeBanner()];
  const row = (notice: Notice): ReactNode => <NoticeRow key={notice.topic} {...notice} />;
  return (
    <section aria-label="Notices">
      {banners.map((banner, index) => banner && <NoticeRow key={index} {...banner} />)}
      {notices.filter(({ tone }) => tone !== "done").map(row)}
      <div className="toasts" role="status">
        {notices.filter(({ tone }) => tone === "done").map(row)}
      </div>
    </section>
  );
}

function useCatalogBanner(): Banner | null {
  const { summary, problem } = useResults("catalog").catalog;
  const { view, reviewRow } = useSelection("view", "reviewRow");
  const { catalog: text } = useWork("catalog");
  const banner = (tone: Notice["tone"], message: string, line: number | undefined): Banner => {
    const select = view === "catalog" ? setSelection : navigate;
    const run = (): void => select({ view: "catalog", focus: { pointer: "", line, by: "other" } });
    return { tone, message, action: { label: "Show it", run } };
  };
  // The Explain view works without a catalog, so an empty one is not a problem there.
  if (view === "explain" && text === "") return null;
  const kept = summary ? " The tools below are those of the last catalog that could be read." : "";
  if (problem) return banner("error", problem.message + kept, problem.position?.line);
  // The tools that pasted code leaves out are listed beside that code.
  const [first, ...others] = summary?.problems.filter(({ rule }) => rule !== "analysis/left-out") ?? [];
  // The link of a removed tool's row has an empty catalog.
  if (!first || (view === "review" && reviewRow)) return null;
  const location = first.position ? `Line ${first.position.line}: ` : "";
  const more =
    others.length > 0 ? ` The summary lists ${count(others.length, "more problem")} with the file.` : "";
  return banner("warning", location + first.message + more, first.position?.line);
}

/** An edit of a schema that is not in the catalog yet. Its own editor shows the reason. */
function useEditBanner(): Banner | null {
  const { schemaProblems, tools, toolIndex } = useResults("schemaProblems", "tools", "toolIndex");
  const { view, direction, stages } = useSelection("view", "direction", "stages");
  const showsSource = view === "schema" && (stages?.[0] ?? "source") === "source";
  const hidden = schemaProblems.find(
    (each) => !showsSource || each.index !== toolIndex || each.direction !== direction,
  );
  if (!hidden) return null;
  const run = (): void =>
    navigate({ ...toolAt(tools, hidden.index), direction: hidden.direction, view: "schema", stages: null });
  const message = `Your edit of \`${tools[hidden.index]?.name}\` is not applied, so the results leave it out. ${hidden.message}`;
  return { tone: "error", message, action: { label: "Show it", run } };
}

/** Warns that the results do not come from the user's code as it is now. */
function useCodeBanner(): Banner | null {
  const { own, served, setup } = useResults("own", "served", "setup");
  const state = { ...useSelection("view", "converter", "wasObserved"), ...useWork("code", "review") };
  const isStored = useStore(caseStore, ({ isLinked, editedAt }) => isLinked || editedAt === null);
  if (served && state.wasObserved && setup && !setup.serverKey) {
    const ofTools = isStored ? "a link or a saved case holds none of its zod" : "its tools were edited";
    const cause = state.converter === "none" ? ofTools : "a converter replaces its validators";
    const load = async (): Promise<OpenCase> => (await import("../compute/served.ts")).loadServedCase();
    const action = { label: "Use the server", run: () => void tryOpen("The catalog", load) };
    return { tone: "warning", message: `These results are not from your running server: ${cause}.`, action };
  }
  // A tool's verdict says this itself.
  const edited = codeInUse(state).find((id) => own.ran[id] && own.ran[id].code !== state.code[id]);
  if (!edited || !isCatalogWide(state.view)) return null;
  const action = { label: "Show the code", run: () => navigate({ view: "own" }) };
  const message = `${converterLabel(edited)} was edited. These results are from its last run.`;
  return { tone: "warning", message, action };
}

function NoticeRow({ topic, message, output, action, ...notice }: Banner & { topic?: string }): ReactNode {
  const tone = notice.tone === "done" ? "ok" : notice.tone;
  const handleAction = (): void => {
    if (topic) dismiss(topic);
    action?.run();
  };
  return (
    <div className="notice" data-tone={tone}>
      <ToneIcon tone={tone} />
      <p role={tone === "ok" ? undefined : "alert"} data-testid={tone === "error" ? "error" : undefined}>
        <Message text={message} />
        {output && <samp>{output}</samp>}
      </p>
      {action && <Button label={action.label} onClick={handleAction} />}
      {topic && <IconButton icon={X} label="Dismiss" onClick={() => dismiss(topic)} />}
    </div>
  );
}
