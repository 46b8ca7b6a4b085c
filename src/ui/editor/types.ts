import type { Position } from "../../engine/catalog/types.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import type { Issue } from "../../engine/schema/issue.ts";
import type { LineRange } from "../widgets/print-json.ts";

/** A message at a line and column, or at a value of a JSON document. */
export type Marker = { severity: "error" | "warning" } & (Issue | { position: Position; message: string });

/** The marker for a problem in a text, or none if its position is not known. */
export function markerOf(problem: Pick<Marker, "severity" | "message"> & { position?: Position }): Marker[] {
  const { severity, message, position } = problem;
  return position ? [{ severity, message, position }] : [];
}

export interface EditorProps {
  label: string;
  value: string;
  /** Identifies the text in the open case, so that its undo history, cursor and scroll position are kept. */
  documentKey: string;
  language: "json" | "typescript";
  /** Omit it for a read-only editor. `isOverwritten` is true when one edit replaced most of the text. */
  onChange?(value: string, isOverwritten: boolean): void;
  onCursorLine?(line: number): void;
  /** Called on Ctrl+Enter or Cmd+Enter. */
  onRun?(): void;
  markers?: Marker[];
  completeFrom?: JsonObject;
  /** Lines to mark, and to scroll to unless `stay` is set. */
  highlight?: LineRange & { stay?: boolean };
  /** For a small pane: no line numbers, and wrapped lines. */
  compact?: boolean;
  /** For deep text in a small pane: lines are not wrapped, and the pane scrolls sideways to the highlight. */
  unwrapped?: boolean;
}

export type DiffSide = "before" | "after";

/** A change in meaning, at its lines on each side. */
export interface DiffMark {
  before: LineRange;
  after: LineRange;
  /** The lines of the union branches that the change removes or adds. */
  branches?: Partial<Record<DiffSide, LineRange[]>>;
  tone: "error" | "warning" | "ok" | "info";
  message: string;
  /** A few words to show on the line itself. */
  callout?: string;
}

export interface DiffProps {
  before: string;
  after: string;
  beforeLabel: string;
  afterLabel: string;
  /** The changes in meaning, which decide the colours. If omitted, every changed line is coloured. */
  marks?: DiffMark[];
  /** Identifies the diff within the open case, so that it keeps its scroll position while it is hidden. */
  documentKey?: string;
  /** Lines to scroll to. The diff scrolls again only when `requestedBy` is a different object. */
  reveal?: { before: number; after?: number; requestedBy?: object };
  onCursorLine?(lineBefore: number): void;
}
