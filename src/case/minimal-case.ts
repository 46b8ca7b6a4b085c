import { LOGGED_CALL, type Tool } from "../engine/catalog/types.ts";
import { catalogText } from "../engine/catalog/write.ts";
import type { Reproduction } from "../engine/findings/reproduction.ts";
import type { ReviewFinding } from "../engine/findings/review/types.ts";
import { HIDDEN } from "../engine/text.ts";
import { type Case, isOwnCatalog, isOwnCode, type OwnCodeId, withTypedPayload } from "./case.ts";

/** The pasted code that a case uses: its converter and, in a review, the converter that it is compared with. */
export function codeInUse({
  converter,
  view,
  review,
}: Pick<Case, "converter" | "view" | "review">): OwnCodeId[] {
  const isCompared = view === "review" && review?.kind === "converter";
  return (isCompared ? [converter, review.converter] : [converter]).filter(isOwnCode);
}

/** The case as it is shared: without unused inputs, and with the credentials in a pasted error hidden. */
export function inUse(state: Case): Case {
  return {
    ...state,
    review: state.view === "review" ? state.review : null,
    reviewRow: state.view === "review" ? state.reviewRow : null,
    error: state.view === "explain" ? hideCredentials(state.error) : "",
    code: Object.fromEntries(codeInUse(state).map((id) => [id, state.code[id]])),
    // The code's own tools are used instead of the catalog.
    ...(isOwnCatalog(state.converter) && {
      catalog: "",
      catalogName: "",
      typedSchemas: [],
      wasObserved: false,
      omittedTools: 0,
      omittedLog: false,
    }),
  };
}

export function holdsRecorded({ wasRecorded, catalog, review }: Case): boolean {
  const texts = [catalog, review?.kind === "catalog" ? review.catalog : ""];
  return wasRecorded || texts.some((text) => LOGGED_CALL.test(text));
}

/** The case to save as a file: like `inUse`, but it keeps the review and both pasted converters in every view. */
export function caseForFile(state: Case): Case {
  const compared = codeInUse({ ...state, view: "review" });
  const code = Object.entries(state.code).filter(([id]) => ["own", "own-b", ...compared].includes(id));
  return { ...inUse(state), review: state.review, code: Object.fromEntries(code) };
}

/** Removes the calls, results and samples of all tools except `tools`. */
export function withCallsOf(state: Case, tools: readonly { name: string }[]): Case {
  const names = new Set(tools.map(({ name }) => name));
  return {
    ...state,
    payloads: state.payloads.filter(({ tool }) => names.has(tool)),
    results: state.results.filter(({ tool }) => names.has(tool)),
    samples: state.samples.filter(({ tool }) => names.has(tool)),
    typedSchemas: state.typedSchemas.filter(({ tool }) => names.has(tool)),
  };
}

/** Replaces a catalog of `total` tools with some of them, and counts those left out. */
export function withTools(state: Case, tools: Tool[], total: number): Case {
  return { ...state, catalog: catalogText(tools), omittedTools: state.omittedTools + total - tools.length };
}

/** The smallest case for a reproduction. `call` is the text of its call or result, by default the example call. */
export function minimalCase(
  state: Case,
  reproduction: Reproduction<Tool>,
  call = reproduction.witness ? JSON.stringify(reproduction.witness, null, 2) : undefined,
): Case {
  const { tool, tools, total, client } = reproduction;
  const sameName = tools?.filter(({ name }) => name === tool?.name);
  const smallest = inUse({
    ...withCallsOf(tools ? withTools(state, tools, total) : state, []),
    catalogName: tools ? (tool?.name ?? "") : state.catalogName,
    tool: tool?.name ?? null,
    occurrence: tool && sameName ? Math.max(sameName.indexOf(tool), 0) : state.occurrence,
    client,
    direction: reproduction.schema ?? state.direction,
    shownCall: null,
    view: state.view === "review" || state.view === "explain" ? "schema" : state.view,
  });
  return tool && call !== undefined ? withTypedPayload(smallest, tool.name, call) : smallest;
}

export function rowOf({ tool, rule, schema, pointer, client, message }: ReviewFinding): Case["reviewRow"] {
  return { tool, rule, schema, pointer, client, message };
}

/** A review that opens on one row. For a row of one tool, both catalogs keep only that tool. */
export function caseOfRow(state: Case, finding: ReviewFinding, open: Tool[], other: Tool[]): Case {
  const whole = withCallsOf({ ...state, tool: null, shownCall: null, reviewRow: rowOf(finding) }, []);
  if (!finding.row) return inUse(whole);
  const isNamed = ({ name }: Tool): boolean => name === finding.tool;
  const review =
    state.review?.kind === "catalog"
      ? { ...state.review, catalog: catalogText(other.filter(isNamed)) }
      : state.review;
  return inUse({ ...withTools(whole, open.filter(isNamed), open.length), catalogName: finding.tool, review });
}

/** A case that opens the explain view for `state.error`. */
export function caseOfError(state: Case): Case {
  return inUse(withCallsOf({ ...state, view: "explain", tool: null, occurrence: 0, shownCall: null }, []));
}

/** Matches the text just before a credential, such as `Bearer ` or `token=`. */
const LABEL = /Bearer |Basic |[?&]key=|(?:api[-_]?key|token|secret|password)[\\"']*\s*[:=][\s\\"']*/;
/** How the keys of common services start. */
const PREFIX = /\b(?:sk-|gh[pousr]_|github_pat_|xox[a-z]-|AIza|eyJ)/;
/** Matches a credential. It must contain a digit, so that normal words do not match. */
const CREDENTIAL = new RegExp(
  `(?:(${LABEL.source})|${PREFIX.source})(?=[\\w.+/~-]{0,64}\\d)[\\w.+/=~-]{8,}`,
  "gi",
);

/**
 * Hides what looks like a credential in pasted text. A value that also occurs in `kept` is not hidden. Neither is
 * a number, since hiding it would break the JSON around it.
 */
export function hideCredentials(text: string, kept = ""): string {
  return text.replace(CREDENTIAL, (match, label = "") => {
    const value = match.slice(label.length);
    return kept.includes(value) || !Number.isNaN(Number(value)) ? match : label + HIDDEN;
  });
}
