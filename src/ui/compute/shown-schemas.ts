import { useMemo } from "react";
import type { Direction } from "../../case/case.ts";
import type { Firing } from "../../engine/clients/types.ts";
import type { FindingRef } from "../../engine/findings/types.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import { useSelection } from "../state/case-store.ts";
import { useResults } from "./results.ts";

/** A tool's input or output schema at each stage that it reaches, and the client's rules that apply to it. */
type ShownSchemas = Pick<Inspection, "byStage" | "failure" | "notes" | "digits"> & { firings: Firing[] };

function schemasIn(direction: Direction, { output, view, ...input }: Inspection): ShownSchemas {
  if (direction === "input") return { ...input, firings: view?.firings ?? [] };
  const { source, published, failure = null, digits = {} } = output ?? {};
  // A client checks an output schema, but neither changes it nor sends it to a provider.
  const readers = view?.stages.filter(({ kind }) => kind !== "provider") ?? [];
  const byStage = { source, published, ...Object.fromEntries(readers.map(({ id }) => [id, published])) };
  return {
    byStage,
    failure: input.failure ?? failure,
    digits,
    notes: [],
    firings: view?.outputFirings ?? [],
  };
}

/** The selected tool's input schema while Arguments is chosen, and its output schema while Result is. */
export function useShownSchemas(): ShownSchemas | undefined {
  const { value } = useResults("inspection").inspection;
  const { direction } = useSelection("direction");
  return useMemo(() => value && schemasIn(direction, value), [direction, value]);
}

/** The example on screen, while `tools/list` fails. Only then do the views of all clients set problems aside. */
export function useExampleDespiteList(): FindingRef | null {
  const { shownFinding } = useSelection("shownFinding");
  return useResults("observed").observed?.some(({ failure }) => failure) ? shownFinding : null;
}
