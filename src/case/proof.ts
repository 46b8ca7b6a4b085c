import type { Tool } from "../engine/catalog/types.ts";
import { catalogText } from "../engine/catalog/write.ts";
import type { Proof } from "../engine/findings/proof.ts";
import { baselineOf, type Case, isOwnCatalog, isOwnCode, type OwnCodeId, withTyped } from "./case.ts";
import { hideCredentials } from "./credentials.ts";

/** The own code that a case's results come from: its converter, and in a review the other side's. */
export function codeInUse({ converter, view, review }: Case): OwnCodeId[] {
  const isCompared = view === "review" && review?.kind === "converter";
  return (isCompared ? [converter, review.converter] : [converter]).filter(isOwnCode);
}

/** The case without what has no part in its results, such as code that is not chosen. */
export function inUse(state: Case): Case {
  return {
    ...state,
    review: state.view === "review" ? state.review : null,
    error: state.view === "explain" ? hideCredentials(state.error) : "",
    code: Object.fromEntries(codeInUse(state).map((id) => [id, state.code[id]])),
    // Its tools stand in for the catalog.
    ...(isOwnCatalog(state.converter) && { catalog: "", catalogName: "", wasObserved: false }),
  };
}

/** What a case file holds: all that is in use, and a comparison with its converters in any view. */
export function withComparison(state: Case): Case {
  const compared = codeInUse({ ...state, view: "review" });
  const code = Object.entries(state.code).filter(([id]) => ["own", "own-b", ...compared].includes(id));
  return { ...inUse(state), review: state.review, code: Object.fromEntries(code) };
}

/** The case with no calls, results or samples but those of these tools. */
export function withCallsOf(state: Case, tools: readonly { name: string }[]): Case {
  const names = new Set(tools.map(({ name }) => name));
  return {
    ...state,
    payloads: state.payloads.filter(({ tool }) => names.has(tool)),
    results: state.results.filter(({ tool }) => names.has(tool)),
    samples: state.samples.filter(({ tool }) => names.has(tool)),
  };
}

/** The converter that gives a proof its outcome, which for a review's row depends on the side. */
export function converterOf(state: Case, { side }: Pick<Proof<unknown>, "side">): Case["converter"] {
  if (!side) return state.converter;
  const baseline = baselineOf(state);
  if (baseline.kind === "catalog") return baseline.relation === "published" ? "none" : state.converter;
  return side === "before" ? baseline.converter : state.converter;
}

/** The smallest case that shows a proof. `call` is the text of its call or result, which defaults to the witness. */
export function caseOfProof(
  state: Case,
  proof: Proof<Tool>,
  call = proof.witness ? JSON.stringify(proof.witness, null, 2) : undefined,
): Case {
  const { tool, tools, client } = proof;
  const namesakes = tools?.filter(({ name }) => name === tool?.name);
  const isOwnReview = state.view === "review" && !proof.side && baselineOf(state).kind === "converter";
  const smallest = inUse({
    ...state,
    ...(tools && { catalog: catalogText(tools), catalogName: tool?.name ?? "" }),
    tool: tool?.name ?? null,
    occurrence: tool && namesakes ? Math.max(namesakes.indexOf(tool), 0) : state.occurrence,
    converter: converterOf(state, proof),
    client,
    direction: proof.schema ?? state.direction,
    shownCall: null,
    payloads: [],
    results: [],
    samples: [],
    view: (state.view === "review" && !isOwnReview) || state.view === "explain" ? "schema" : state.view,
  });
  return tool && call !== undefined ? withTyped(smallest, tool.name, call) : smallest;
}

/** The case that explains its error, with only `tools` of its catalog; null keeps them all. */
export function caseOfError(state: Case, tools: Tool[] | null): Case {
  const catalog = tools ? catalogText(tools) : state.catalog;
  return inUse(
    withCallsOf({ ...state, catalog, view: "explain", tool: null, occurrence: 0, shownCall: null }, []),
  );
}
