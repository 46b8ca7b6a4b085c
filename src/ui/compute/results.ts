import { createStore } from "zustand";
import { type Case, type CaseConverter, isOwnCode, type OwnCodeId } from "../../case/case.ts";
import type { Exchange, Recorded } from "../../engine/catalog/types.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import type { FindingRef, LocatedFinding } from "../../engine/findings/types.ts";
import type { SdkVersion } from "../../engine/hosts/converters/types.ts";
import type { ToolInside } from "../../engine/hosts/observed/types.ts";
import { pick } from "../../engine/json/value.ts";
import type { WithSubject } from "../../engine/pipeline/subject.ts";
import type { ResultVerdict } from "../../engine/pipeline/types.ts";
import type { WholeReport } from "../../engine/run/runner.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import type { SchemaEdit } from "../../runtime/handlers/files.ts";
import type { CatalogSummary, Setup, TextProblem, ToolEntry } from "../../runtime/messages.ts";
import type { Contents, LoadReply, PastedCode } from "../../sandbox/protocol.ts";
import { fieldsHook } from "../state/case-store.ts";

export interface Task<T> {
  /** The latest result. It stays while a newer one is computed, so nothing flickers. */
  value?: T;
  error?: string;
  pending: boolean;
}

interface CatalogState {
  /** The last catalog that could be read. */
  summary?: CatalogSummary;
  /** Why the current text cannot be read. */
  problem?: TextProblem;
  /** True if `summary` was read from the current text. */
  current: boolean;
}

/** Why a schema that was edited in place is not in the catalog yet. */
export type SchemaProblem = TextProblem & Pick<SchemaEdit, "index" | "direction">;

export type PayloadVerdict = WithSubject;

export function isResult(verdict: PayloadVerdict): verdict is PayloadVerdict & ResultVerdict {
  return "returned" in verdict;
}

/** The state of the simulated call, or of the simulated result while the Result direction is selected. */
export interface CallState {
  /** The JSON text of the call or result. Undefined until the tool's default sample is ready. */
  payload: string | undefined;
  /** The verdict for the current inputs. While `pending`, it may briefly be the previous one. */
  result?: PayloadVerdict;
  /** Why the payload cannot be read. */
  problem?: TextProblem;
  /** Why the call could not be simulated. */
  error?: string;
  pending: boolean;
}

export interface Analysis extends Omit<WholeReport, "clients"> {
  /** For each tool in catalog order; undefined until it is analysed. */
  byTool: (LocatedFinding[] | undefined)[];
  done: number;
  total: number;
  complete: boolean;
}

export type CodeProblem = Omit<LoadReply & { ok: false }, "ok">;

export interface RanCode extends PastedCode, Omit<Contents, "listed"> {
  /** The tools that the code defines. Undefined if the code is a converter. */
  catalog: CatalogSummary | undefined;
  /** The SDK that the code is written for. It is used in place of the selected SDK. */
  ownSdk: SdkVersion | undefined;
}

export interface OwnCode {
  /** The code that last ran without an error. Nothing else ever reaches the sandbox. */
  ran: Partial<Record<OwnCodeId, RanCode>>;
  problems: Partial<Record<OwnCodeId, CodeProblem>>;
  running: boolean;
}

/** All that is derived from the open case. Only this folder writes it. */
export interface Results {
  /** The result of parsing the catalog's text. */
  reading: CatalogState;
  /** The catalog to check: `reading`, unless pasted code defines the tools. */
  catalog: CatalogState;
  schemaProblems: SchemaProblem[];
  /** The last edit in place that was written, and the catalog's text that it gave. */
  writtenSchema?: SchemaEdit & { catalog: string };
  tools: ToolEntry[];
  tool: ToolEntry | undefined;
  toolIndex: number;
  /** Null while the chosen converter is pasted code that has not run. */
  setup: Setup | null;
  /** The chosen clients. While a tool is on screen, its client is checked too, since another tool may block it. */
  clients: ClientId[];
  inspection: Task<Inspection>;
  /** The JSON text of the selected tool's default sample. */
  startingCall?: string;
  /** The calls or the results that a log has for the selected tool. */
  recorded: Recorded[];
  /** Its exchanges there that ended in an error. */
  failures?: Exchange[];
  call: CallState;
  analysis: Analysis;
  own: OwnCode;
  /** The server that runs behind the page with `--inside`. Its `key` changes with its code. */
  served?: { key: string; tools: ToolInside[]; toolKeys: Set<string>; caveats?: string; failure?: string };
  /** The zod schemas of the open tools, if they come from a served or pasted server. */
  observed?: ToolInside[];
  /** True once the first verdict is on screen. Monaco and other large scripts wait for it. */
  hasFirstVerdict: boolean;
}

export const NO_TOOLS: ToolEntry[] = [];
export const NO_CODE: OwnCode = { ran: {}, problems: {}, running: false };
export const NO_ANALYSIS: Analysis = {
  findings: [],
  byTool: [],
  blockers: [],
  shadowed: [],
  done: 0,
  total: 0,
  complete: false,
};

export const resultStore = createStore<Results>(() => ({
  reading: { current: false },
  catalog: { current: false },
  schemaProblems: [],
  tools: NO_TOOLS,
  tool: undefined,
  toolIndex: 0,
  setup: null,
  clients: [],
  inspection: { pending: true },
  recorded: [],
  call: { payload: undefined, pending: true },
  analysis: NO_ANALYSIS,
  own: NO_CODE,
  hasFirstVerdict: false,
}));

export const useResults = fieldsHook(resultStore, (results) => results);
export const currentResults = resultStore.getState;

/** True while the selected tool has an edit that is not in the catalog, so that its results are out of date. */
export function useHasUnappliedEdit(): boolean {
  const { schemaProblems, toolIndex } = useResults("schemaProblems", "toolIndex");
  return schemaProblems.some(({ index }) => index === toolIndex);
}

/** The problems in the catalog that stop a client from calling this tool, for all clients. An example keeps its own. */
export function blockersOfCall(analysis: Analysis, tool?: ToolEntry, shown?: FindingRef | null): Blocker[] {
  const isOwn = (blocker: Blocker): boolean => blocker.tool === tool?.name;
  const all = [...analysis.blockers, ...analysis.shadowed.filter(isOwn)];
  return shown ? all.filter((each) => isOwn(each) && each.firing.rule.id === shown.rule) : all;
}

/** True if the verdict cannot change: it is for the current inputs, and no unchecked tool can block the call. */
export function isFinal({ call, analysis }: Pick<Results, "call" | "analysis">): boolean {
  return !call.pending && (analysis.complete || call.result?.outcome === "blocked");
}

export function waitForResults(condition: (results: Results) => boolean): Promise<Results> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!condition(currentResults())) return;
      stop();
      resolve(currentResults());
    };
    const stop = resultStore.subscribe(check);
    check();
  });
}

/** Identifies the tool at `index` by name, which survives edits. `occurrence` tells duplicate names apart. */
export function toolAt(tools: ToolEntry[], index: number): Pick<Case, "tool" | "occurrence"> {
  const tool = tools[index]?.name ?? null;
  return { tool, occurrence: tools.slice(0, index).filter(({ name }) => name === tool).length };
}

export function indexOfTool(tools: ToolEntry[], name: string | null, occurrence = 0): number {
  const matches = tools.flatMap((tool, index) => (tool.name === name ? [index] : []));
  return matches[occurrence] ?? matches[0] ?? 0;
}

export const SETUP_OPTIONS = ["sdk", "danglingRefs", "oneOf", "serverName"] as const;
type SetupOptions = Pick<Setup, (typeof SETUP_OPTIONS)[number]>;

/** The settings that the engine needs to convert a tool. Null if the converter is pasted code that has not run. */
export function setupFor(options: SetupOptions, converter: CaseConverter, ran: OwnCode["ran"]): Setup | null {
  const setup = { converter, ...pick(options, SETUP_OPTIONS) };
  if (!isOwnCode(converter)) return setup;
  const pasted = ran[converter];
  return pasted ? { ...setup, code: pasted.code, zod: pasted.zod } : null;
}
