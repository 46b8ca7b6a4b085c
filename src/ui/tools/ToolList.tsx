import { type ComponentProps, type KeyboardEvent, type ReactNode, useMemo, useRef } from "react";
import { isOwnCatalog } from "../../case/case.ts";
import { TOTAL_LOSSES } from "../../engine/causes/types.ts";
import { isClient } from "../../engine/clients/ids.ts";
import { failsList, listClients } from "../../engine/report/impact.ts";
import { logCoverage } from "../../engine/report/log-coverage.ts";
import { count } from "../../engine/text.ts";
import { type Analysis, useResults } from "../compute/results.ts";
import { CONVERTER_NAMES } from "../header/converters.ts";
import { useShowsTool } from "../layout/scope.ts";
import { useSelection, useWork } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { SearchField } from "../widgets/controls.tsx";
import { Progress, ToneIcon } from "../widgets/feedback.tsx";
import { StatusMark, statusOf } from "../widgets/Status.tsx";
import { VirtualList } from "../widgets/VirtualList.tsx";
import { openTool } from "./open-tool.ts";

/** A list up to this length is rendered in full, so that the browser's own search finds every row. */
const ALWAYS_DRAWN = 60;
const NO_SUCCESS = "No recorded call to it succeeded.";

export function ToolList(): ReactNode {
  const { catalog, tools, toolIndex, analysis } = useResults("catalog", "tools", "toolIndex", "analysis");
  const { schemaProblems, served, setup } = useResults("schemaProblems", "served", "setup");
  const { converter } = useSelection("converter");
  const { catalogName } = useWork("catalogName");
  const [query, setQuery] = useRemembered("tool search", "");
  const shown = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/);
    return [...tools.keys()].filter((at) =>
      words.every((word) => tools[at]?.name.toLowerCase().includes(word)),
    );
  }, [tools, query]);
  const keys = useMemo(() => shown.map((index) => `${index} ${tools[index]?.name}`), [shown, tools]);
  const selected = useShowsTool() ? shown.indexOf(toolIndex) : -1;
  const scrollTo = useMemo(() => ({ index: selected }), [selected]);
  const list = useRef<HTMLDivElement>(null);
  const handleSearchKey = (event: KeyboardEvent): void => {
    const [first] = shown;
    if (first === undefined || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    openTool(first);
    list.current?.focus();
  };
  const name = isOwnCatalog(converter) ? CONVERTER_NAMES[converter] : catalogName || "Catalog";
  const notFine = serverFailure(analysis);
  const statuses = useMemo(() => {
    const edited = schemaProblems.map(({ index }) => index);
    const failing = logCoverage(catalog.summary, tools)?.tools.failing;
    return analysis.byTool.map((each, index) => {
      const unproven = failing?.includes(tools[index]?.name ?? "") && NO_SUCCESS;
      return statusOf(edited.includes(index) ? undefined : each, unproven || notFine);
    });
  }, [analysis, notFine, schemaProblems, catalog.summary, tools]);
  const legend = [NO_SUCCESS, notFine].filter((text) => statuses.some(({ words }) => words === text));
  const rowAt = (row: number): ComponentProps<"div"> => {
    const index = shown[row] ?? 0;
    return {
      className: "tool-row",
      role: "option",
      "aria-posinset": row + 1,
      "aria-setsize": shown.length,
      onClick: () => openTool(index),
      children: (
        <>
          <span>{breakable(tools[index]?.name ?? "")}</span>
          <StatusMark status={statuses[index] ?? statusOf(undefined)} />
        </>
      ),
    };
  };
  return (
    <section className="tools" aria-label="Catalog">
      <div className="tools-head">
        <h2 title={catalog.summary?.format}>
          {catalog.problem && catalog.summary ? "Last good catalog" : name}
        </h2>
        <span className="hint">{count(tools.length, "tool")}</span>
      </div>
      {setup?.serverKey && served?.caveats && <p className="hint tools-caveats">{served.caveats}</p>}
      <SearchField label="Search tools" value={query} onChange={setQuery} onKeyDown={handleSearchKey} />
      {shown.length === 0 && tools.length > 0 && (
        <p className="hint tools-none">No tool has that in its name.</p>
      )}
      <VirtualList
        ref={list}
        className="tool-rows"
        data-testid="tool-list"
        role="listbox"
        aria-label="Tools"
        keys={keys}
        rowHeight={32}
        overscan={shown.length > ALWAYS_DRAWN ? 8 : ALWAYS_DRAWN}
        selected={selected}
        scrollTo={scrollTo}
        onSelect={(row) => openTool(shown[row] ?? 0)}
        rowAt={rowAt}
      />
      {legend.length > 0 && (
        <p className="hint tools-note">
          <ToneIcon tone="neutral" />
          {legend.join(" ")}
        </p>
      )}
      <Progress done={analysis.done} total={analysis.total} />
    </section>
  );
}

/** What to say of a tool that has no problem, if the server fails. As in the client table, only an error is certain. */
function serverFailure({ blockers, findings }: Analysis): string | false {
  const lost = findings.filter((each) => each.severity === "error" && TOTAL_LOSSES.includes(each.harm));
  const [certain, possible] = [lost, blockers].map((all) =>
    listClients([...new Set(all.flatMap(({ client }) => client ?? []))].filter(isClient), 3),
  );
  const failsIn = findings.some(failsList) ? "every client" : certain;
  const outcome = failsIn ? `fails in ${failsIn}` : possible && `may fail in ${possible}`;
  return outcome ? `Fine by itself, but the whole server ${outcome}.` : false;
}

/** Lets a long name wrap between its words. */
function breakable(name: string): ReactNode {
  return name.split(/(?<=[_./])/).flatMap((part, index) => [part, <wbr key={index} />]);
}
