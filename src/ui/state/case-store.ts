import { BLANK_CASE, type Case } from "../../case/case.ts";
import { Store } from "./store.ts";

/** The open case, and where it came from. */
export interface OpenCase {
  state: Case;
  /** The case as it was opened. */
  opened: Case;
  /** Names the draft that edits go to. Each opening gets a new one, so that it overwrites no other. */
  id: string;
  /** The case holds the user's own work, so it is worth a draft. */
  isDraft: boolean;
  /** Code that was run stays trusted while this is the same: for another catalog, but never for a link. */
  codeScope: string;
}

export const caseStore = new Store<OpenCase>({
  state: BLANK_CASE,
  opened: BLANK_CASE,
  id: "",
  isDraft: false,
  codeScope: "",
});
export const currentCase = caseStore.get;

export function openCase(state: Case, { id = newId(), isDraft = false, codeScope = newId() } = {}): void {
  caseStore.set({ state, opened: state, id, isDraft, codeScope });
}

/** A change that the user authored. */
export function edit(patch: Partial<Case>): void {
  caseStore.set({ ...currentCase(), state: { ...currentCase().state, ...patch }, isDraft: true });
}

/** A change of what is looked at. It reaches the address bar, but starts no draft. */
export function select(patch: Partial<Case>): void {
  caseStore.set({ ...currentCase(), state: { ...currentCase().state, ...patch } });
}

/** The case's payloads with one tool's replaced. */
export function withPayload(tool: string, text: string): Case["payloads"] {
  return [...currentCase().state.payloads.filter((payload) => payload.tool !== tool), { tool, text }];
}

function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}
