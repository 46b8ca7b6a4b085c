import { createContext, use } from "react";
import type { Case } from "../../case/case.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import type { Setup, ToolEntry } from "../../runtime/messages.ts";
import type { Analysis } from "../compute/useAnalysis.ts";
import type { CallState } from "../compute/useCall.ts";
import type { CatalogState } from "../compute/useCatalog.ts";
import type { OwnCode } from "../compute/useOwnCode.ts";
import type { Task } from "../compute/useTask.ts";

/** The place that the diff, the tree and the catalog editor all point at. */
export interface Focus {
  pointer: string;
  /** Who set it, so that an editor does not chase its own cursor. */
  by: "editor" | "other";
}

/** The open case, and all that is derived from it. */
export interface Workspace {
  state: Case;
  /** The case as it was opened. */
  opened: Case;
  caseId: string;
  catalog: CatalogState;
  tools: ToolEntry[];
  tool: ToolEntry | undefined;
  toolIndex: number;
  /** Null while the chosen converter is pasted code that has not run. */
  setup: Setup | null;
  /** The chosen clients, and that of the call. */
  clients: ClientId[];
  inspection: Task<Inspection>;
  call: CallState;
  analysis: Analysis;
  own: OwnCode;
  focus: Focus | null;
  setFocus(pointer: string, by?: Focus["by"]): void;
  /** The first verdict is on screen, so Monaco and the rest may load. */
  settled: boolean;
}

export const WorkspaceContext = createContext<Workspace | null>(null);

export function useWorkspace(): Workspace {
  return use(WorkspaceContext) as Workspace;
}
