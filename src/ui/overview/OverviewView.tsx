import { type ReactNode, useMemo } from "react";
import { type Case, isOwnCatalog } from "../../case/case.ts";
import { type ClientId, clientNames } from "../../engine/clients/ids.ts";
import type { Finding, LocatedFinding } from "../../engine/findings/types.ts";
import { checkTool } from "../../engine/run/check-tool.ts";
import { sweep } from "../../engine/run/runner.ts";
import { currentResults, SETUP_OPTIONS, setupFor, toolAt, useResults } from "../compute/results.ts";
import { useRun } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { converterLabel, convertersOf } from "../header/converters.ts";
import { useSelection, useWork } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { useRemembered } from "../state/memory.ts";
import { showFinding } from "../state/reproductions.ts";
import { Checkbox, Segments } from "../widgets/controls.tsx";
import { Progress, ToneIcon } from "../widgets/feedback.tsx";
import { needsAttention, statusOf } from "../widgets/Status.tsx";
import { belongsTo, clientColumns } from "./columns.ts";
import { Matrix, useProblemsOnly } from "./Matrix.tsx";
import "./overview.css";

const AXES = [
  ["clients", "By client"],
  ["converters", "By converter"],
] as const;

export default function OverviewView(): ReactNode {
  const { converter } = useSelection("converter");
  const suitsClients = converter === "none" || isOwnCatalog(converter);
  const [axis, setAxis] = useRemembered("overview axis", suitsClients ? "clients" : "converters");
  const [problemsOnly, setProblemsOnly] = useProblemsOnly();
  return (
    <div className="view overview" data-testid="overview">
      <div className="toolbar">
        <Segments label="Columns" value={axis} options={AXES} onChange={setAxis} />
        <Checkbox checked={problemsOnly} onChange={setProblemsOnly}>
          Problems only
        </Checkbox>
      </div>
      {axis === "clients" ? <ByClient /> : <ByConverter />}
      <p className="legend hint">
        <ToneIcon tone="neutral" />
        Not fully checked, blocked by another tool, or only the problems of the first column
      </p>
    </div>
  );
}

function openCell(row: number, worst: Finding | undefined, change: Partial<Case>): void {
  const selection = { stages: null, view: "schema", ...change } as const;
  if (worst) showFinding(worst, selection);
  else navigate({ ...toolAt(currentResults().tools, row), ...selection });
}

function ByClient(): ReactNode {
  const { clients, analysis } = useResults("clients", "analysis");
  const { client: chosen } = useSelection("client");
  const columns = useMemo(() => clientColumns(clients, analysis), [clients, analysis]);
  const shownFor = columns.map((alike) => (alike.includes(chosen) ? chosen : (alike[0] ?? null)));
  const findingsAt = (row: number, client: ClientId | null | undefined): Finding[] | undefined =>
    analysis.byTool[row]?.filter((finding) => belongsTo(client, finding));
  return (
    <Matrix
      label="Tools against clients"
      columns={columns.map((alike) =>
        alike.length > 0 ? clientNames(alike, clients) : ["Before any client"],
      )}
      cellAt={(row, column) => {
        const blocker = analysis.blockers.find(({ client }) => client === shownFor[column]);
        const hasCommonProblem = needsAttention(statusOf(findingsAt(row, null)));
        return {
          findings: findingsAt(row, shownFor[column]),
          notFine: blocker
            ? `blocked by ${blocker.tool ?? "the catalog as a whole"}`
            : hasCommonProblem && "only problems that do not depend on the client",
        };
      }}
      onOpen={(row, column, worst) => {
        const client = worst?.client ?? shownFor[column];
        openCell(row, worst, client ? { client } : {});
      }}
    />
  );
}

function ByConverter(): ReactNode {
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
    (watch) => {
      const cells = tools.flatMap((tool) =>
        setups.map((setup) => ({ tool, setup, clients, skipsAdvice: true as const })),
      );
      const check = async (cell: (typeof cells)[number], index: number): Promise<LocatedFinding[]> => {
        const { findings } = await checkTool(background, cell, watch.signal);
        return findings.map((finding) => ({ ...finding, toolIndex: Math.floor(index / setups.length) }));
      };
      return sweep(background, cells, check, watch);
    },
    [tools, setups, clients],
  );
  return (
    <>
      <Matrix
        label="Tools against converters"
        columns={setups.map(({ converter }) => [converterLabel(converter)])}
        current={setups.findIndex(({ converter }) => converter === chosen)}
        cellAt={(row, column) => ({ findings: results[row * setups.length + column] })}
        onOpen={(row, column, worst) => openCell(row, worst, { converter: setups[column]?.converter })}
      />
      <Progress done={done} total={total} />
    </>
  );
}
