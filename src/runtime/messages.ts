import type { CaseConverter } from "../case/case.ts";
import type { Catalog, Position } from "../engine/catalog/types.ts";
import type { ZodVersion } from "../engine/hosts/observed/types.ts";
import type { PipelineOptions } from "../engine/pipeline/types.ts";

/** A tool as the front ends hold it. Text crosses to a worker much faster than objects do. */
export interface ToolEntry {
  name: string;
  description: string;
  /** A hash of `json`, under which results are cached. */
  key: string;
  json: string;
}

export interface CatalogSummary extends Omit<Catalog, "tools"> {
  tools: ToolEntry[];
}

export interface TextProblem {
  message: string;
  position: Position | undefined;
}

export type Parsed<T> = { ok: true; value: T } | { ok: false; problem: TextProblem };

/** How tools get from source to published. */
export interface Setup extends Required<PipelineOptions> {
  converter: CaseConverter;
  /** The user's code, when `converter` is theirs. */
  code?: string;
  /** What `zod` is to that code. */
  zod?: ZodVersion;
  /** Set when the converter is the server behind the page; it changes with that server's code. */
  servedKey?: string;
  /** One tool of an observed server that fails its list takes all with it, as it does for calls. */
  isWhole?: boolean;
  /** The path of the user's module, which Node imports in place of running `code`. */
  module?: string;
  /** Set when the converter is the one that the engine's owner lends to its workers. */
  isRemote?: boolean;
}

/** Every request carries all its inputs, so a restarted worker needs no catching up. */
export interface Subject {
  tool: ToolEntry;
  setup: Setup;
}
