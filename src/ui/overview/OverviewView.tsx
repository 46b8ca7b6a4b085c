import { type ReactNode, useMemo } from "react";
import { type Case, isOwnCatalog } from "../../case/case.ts";
import { clientLabel } from "../../engine/clients/ids.ts";
import { chosenClient } from "../../engine/findings/identity.ts";
import type { Finding, LocatedFinding } from "../../engine/findings/types.ts";
import { checkTool } from "../../engine/run/check-tool.ts";
import { sweep } from "../../engine/run/runner.ts";
import { currentResults, useResults } from "../compute/results.ts";
import { SETUP_OPTIONS, setupFor } from "../compute/setup.ts";
import { useRun } from "../compute/useRun.ts";
import { background } from "../compute/workers.ts";
import { ClientsButton } from "../header/ClientsButton.tsx";
import { converterLabel, convertersOf } from "../header/converters.ts";
import { useSelection, useWork } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { useRemembered } from "../state/memory.ts";
import { toolAt } from "../state/navigation.ts";
import { reproduceFinding, showFinding } from "../state/reproductions.ts";
import { Checkbox, SearchField, Segments } from "../widgets/inputs.tsx";
import { Progress } from "../widgets/Progress.tsx";
import { ToneIcon } from "../widgets/Tone.tsx";
import { clientColumns } from "./columns.ts";
import { Matrix } from "./Matrix.tsx";
import "./overview.css";

const AXES = [
  ["clients", "By client"],
  ["converters", "By converter"],
] as const;

const LEGEND = [
  ["ok", "fine"],
  ["warning", "warnings"],
  ["error", "errors"],
  ["neutral", "not fully checked, or taken down by another tool"],
] as const;

export default function OverviewView(): ReactNode {
  const { converter } = useSelection("converter");
  const suitsClients = converter === "none" || isOwnCatalog(converter);
  const [axis, setAxis] = useRemembered<(typeof AXES)[number][0]>(
    "overview axis",
    suitsClients ? "clients" : "converters",
  );
  const [problemsOnly, setProblemsOnly] = useRemembered("overview problems", false);
  const [query, setQuery] = useRemembered("overview search", "");
  const [merge, setMerge] = useRemembered("overview merge", true);
  return (
    <div className="view overview" data-testid="overview">
      <div className="toolbar">
        <Segments label="Columns" value={axis} options={AXES} onChange={setAxis} />
        <Checkbox checked={problemsOnly} onChange={setProblemsOnly}>
          Problems only
        </Checkbox>
        {axis === "clients" && (
          <Checkbox checked={merge} onChange={setMerge}>
            Merge clients that agree
          </Checkbox>
        )}
        <span className="grow" />
        {axis === "clients" && <SearchField label="Search clients" value={query} onChange={setQuery} />}
        <ClientsButton />
      </div>
      {axis === "clients" ? (
        <ByClient problemsOnly={problemsOnly} query={query} merge={merge} />
      ) : (
        <ByConverter problemsOnly={problemsOnly} />
      )}
      <ul className="legend">
        {LEGEND.map(([tone, words]) => (
          <li key={tone}>
            <ToneIcon tone={tone} />
            {words}
          </li>
        ))}
      </ul>
    </div>
  );
}

function openCell(row: number, worst: Finding | undefined, change: Partial<Case>): void {
  const selection = { stages: null, view: "schema", ...change } as const;
  if (worst) showFinding(worst, reproduceFinding(worst), selection);
  else navigate({ ...toolAt(currentResults().tools, row), ...selection });
}

interface ByClientProps {
  problemsOnly: boolean;
  query: string;
  merge: boolean;
}

function ByClient({ problemsOnly, query, merge }: ByClientProps): ReactNode {
  const { tools, clients, analysis } = useResults("tools", "clients", "analysis");
  const { client: chosen } = useSelection("client");
  const columns = useMemo(
    () => clientColumns(clients, analysis, { query, merge }),
    [clients, analysis, query, merge],
  );
  const shownFor = columns.map(({ clients: alike }) => (alike.includes(chosen) ? chosen : alike[0]));
  return (
    <>
      <Matrix
        label="Tools against clients"
        tools={tools}
        problemsOnly={problemsOnly}
        columns={columns.map(({ kind, clients: alike }) => ({
          names: alike.map((id) => clientLabel(id)),
          group: kind,
          current: alike.includes(chosen),
        }))}
        cellAt={(row, column) => {
          const blocker = analysis.blockers.find(({ client }) => client === shownFor[column]);
          return {
            findings: analysis.byTool[row]?.filter(
              (finding) => finding.client === null || chosenClient(finding) === shownFor[column],
            ),
            blockedBy: blocker && (blocker.tool ?? "the catalog as a whole"),
          };
        }}
        onOpen={(row, column, worst) =>
          openCell(row, worst, { client: worst?.client ?? shownFor[column], stages: ["source", "model"] })
        }
      />
      <Progress done={analysis.done} total={analysis.total} />
    </>
  );
}

function ByConverter({ problemsOnly }: { problemsOnly: boolean }): ReactNode {
  const { tools, clients, own, setup } = useResults("tools", "clients", "own", "setup");
  const options = useSelection("converter", ...SETUP_OPTIONS);
  const chosen = options.converter;
  const { code } = useWork("code");
  const setups = useMemo(
    () =>
      convertersOf(code)
        .filter((id) => (isOwnCatalog(chosen) ? id === chosen : !isOwnCatalog(id)))
        .flatMap((id) => (id === setup?.converter ? setup : setupFor(options, id, own.ran)) ?? []),
    [code, chosen, setup, options, own.ran],
  );
  // Row by row, so that the matrix fills from the top.
  const { results, done, total } = useRun<LocatedFinding[], unknown>(
    (watch) =>
      sweep(
        background,
        tools.flatMap((tool, toolIndex) => setups.map((setup) => ({ tool, toolIndex, setup }))),
        async ({ tool, toolIndex, setup }) => {
          const { findings } = await checkTool(
            background,
            { tool, setup, clients, skipsAdvice: true },
            watch.signal,
          );
          return findings.map((finding) => ({ ...finding, toolIndex }));
        },
        watch,
      ),
    [tools, setups, clients],
  );
  return (
    <>
      <Matrix
        label="Tools against converters"
        tools={tools}
        problemsOnly={problemsOnly}
        columns={setups.map(({ converter }) => ({
          names: [converterLabel(converter)],
          group: "Converters",
          current: converter === chosen,
        }))}
        cellAt={(row, column) => ({ findings: results[row * setups.length + column] })}
        onOpen={(row, column, worst) => openCell(row, worst, { converter: setups[column]?.converter })}
      />
      <Progress done={done} total={total} />
    </>
  );
}
