import { createStore, type StoreApi, useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import {
  type Case,
  NEW_CASE,
  splitCase,
  type ViewSettings,
  type Work,
  withShownPayload,
} from "../../case/case.ts";
import { pick } from "../../engine/json/value.ts";

/** The location in the selected tool that the diff, the tree and the catalog editor highlight. */
export interface Focus {
  pointer: string;
  schema?: "input" | "output";
  /** The line of the catalog's text to highlight, when the location is not inside a tool. */
  line?: number;
  /** Who set it. The verdict replaces only what it set itself. */
  by: "verdict" | "other";
}

/** What the user has selected. It is saved in browser history, apart from the `Work` (what the user entered). */
export interface PageSelection extends ViewSettings {
  focus: Focus | null;
}

export interface OpenCase {
  work: Work;
  selection: PageSelection;
  /** The case as it was opened. */
  opened: Case;
  /** A new id each time that a case is opened. */
  caseId: string;
  /** The draft that the work is saved to. No other open case, in any tab, writes to it. */
  draftId: string | null;
  /** The draft that the case was opened from. */
  sourceId: string | null;
  /** True if the case came from a link. Until it is edited, it is stored only in the address bar. */
  isLinked: boolean;
  /** When the work was last typed or pasted. Null for an unedited file, link or example. */
  editedAt: number | null;
  /** Pasted code may run again without a press of Run until this changes. Opening a link changes it. */
  codeScope: string;
}

export function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
}

let lastTime = 0;

/** The current time, strictly increasing, so that drafts can be ordered. */
export function timestamp(): number {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime;
}

export function createOpenCase(state: Case, rest: Partial<OpenCase> = {}): OpenCase {
  const { work, settings } = splitCase(state);
  const { shownPointer: pointer, direction: schema } = settings;
  return {
    work,
    selection: { ...settings, focus: pointer === null ? null : { pointer, schema, by: "other" } },
    opened: state,
    caseId: newId(),
    draftId: null,
    sourceId: null,
    isLinked: false,
    editedAt: null,
    codeScope: newId(),
    ...rest,
  };
}

export const caseStore = createStore<OpenCase>(() => createOpenCase(NEW_CASE, { caseId: "" }));

export const useWork = fieldsHook(caseStore, ({ work }) => work);
export const useSelection = fieldsHook(caseStore, ({ selection }) => selection);
export const useOpenCase = fieldsHook(caseStore, (open) => open);

export const currentWork = (): Work => caseStore.getState().work;
export const currentSelection = (): PageSelection => caseStore.getState().selection;

/** The work and the view settings, as a draft stores them. */
export function caseOf({ work, selection }: OpenCase = caseStore.getState()): Case {
  const { focus: _focus, ...settings } = selection;
  return { ...work, ...settings, shownCall: null, shownFinding: null, shownPointer: null };
}

/** The example and the selected location, which a link keeps and a draft does not. */
export function shownInTool({ shownFinding, focus } = currentSelection()): Partial<Case> {
  return { shownFinding, shownPointer: focus?.by === "other" ? focus.pointer : null };
}

/** The case with the call that is on screen. */
export function caseAsShown(open: OpenCase = caseStore.getState()): Case {
  const { tool, shownCall, shownFinding } = open.selection;
  const state = { ...caseOf(open), shownFinding };
  return tool === null || shownCall === null ? state : withShownPayload(state, tool, shownCall);
}

/** Returns the selection with a change applied. A new tool or direction resets the shown call and the focus. */
export function changedSelection(selection: PageSelection, change: Partial<PageSelection>): PageSelection {
  const { tool, occurrence, direction } = { ...selection, ...change };
  const isSame =
    tool === selection.tool && occurrence === selection.occurrence && direction === selection.direction;
  const endsExample = !isSame || ["shownCall", "client", "converter"].some((key) => key in change);
  const shownFinding = endsExample ? null : selection.shownFinding;
  return { ...selection, shownFinding, ...(!isSame && { shownCall: null, focus: null }), ...change };
}

/** Changes the selection or a setting, without a new history entry. */
export function setSelection(change: Partial<PageSelection>): void {
  caseStore.setState(({ selection }) => ({ selection: changedSelection(selection, change) }));
}

/** Selects a converter. Changing it also resets the two stages that are compared. */
export function chooseConverter(converter: Case["converter"]): void {
  setSelection({ converter, stages: null });
}

export function setFocus(pointer: string, by: Focus["by"] = "other"): void {
  setSelection({ focus: { pointer, schema: currentSelection().direction, by } });
}

/** Applies an edit that the user typed. Use `replaceWork` for a change that overwrites their work. */
export function editWork(change: Partial<Work>, selection?: Partial<PageSelection>, draftId?: string): void {
  caseStore.setState((open) => ({
    work: { ...open.work, ...change },
    selection: changedSelection(open.selection, { shownFinding: null, ...selection }),
    draftId: draftId ?? open.draftId ?? newId(),
    editedAt: timestamp(),
  }));
}

/** Creates a hook that selects a store's fields by name. A component renders again only when those change. */
export function fieldsHook<State, Part>(
  store: StoreApi<State>,
  partOf: (state: State) => Part,
): <Key extends keyof Part>(...keys: Key[]) => Pick<Part, Key> {
  return function useFields(...keys) {
    const selector = useShallow((state: State) => pick(partOf(state), keys));
    return useStore(store, selector);
  };
}
