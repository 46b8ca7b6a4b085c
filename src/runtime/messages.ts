import type { CaseConverter } from "../case/case.ts";
import type { Catalog, CatalogError } from "../engine/catalog/types.ts";
import type { FindingRef } from "../engine/findings/types.ts";
import type { ZodVersion } from "../engine/hosts/observed/types.ts";
import type { PipelineOptions } from "../engine/pipeline/types.ts";
import type { Tasks } from "../engine/run/runner.ts";
import type { ConverterReply, ConverterRequest } from "./remote-converter.ts";

/** A tool as the page and the CLI store it: as JSON text, which is copied to a worker much faster than objects. */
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

export type TextProblem = Pick<CatalogError, "message" | "position">;

export type Parsed<T> = { ok: true; value: T } | { ok: false; problem: TextProblem };

/** The converter and the options that turn a source schema into a published one. */
export interface Setup
  extends Required<Omit<PipelineOptions, "failsWholeList">>,
    Pick<PipelineOptions, "failsWholeList"> {
  converter: CaseConverter;
  /** The user's code, when `converter` is theirs. */
  code?: string;
  /** The zod version that `code` gets when it imports plain `zod`. */
  zod?: ZodVersion;
  /** The path of the user's module, which Node imports in place of running `code`. */
  module?: string;
  /** Set when a running server replaces the converter (`--inside`). It changes with that server's code. */
  serverKey?: string;
}

/** How `Engine.run` reaches a worker. */
export interface TaskApi {
  runTask(request: { task: keyof Tasks<WorkerPayload>; params: object }): Promise<unknown>;
}

/** What a worker asks of the page or the command that owns it. */
export interface OwnerApi {
  /** Passes a request on to the setup's converter: the sandbox, or a running server. */
  convert(params: { setup: Setup; request: ConverterRequest }): Promise<ConverterReply>;
}

/** One tool and its setup. Each request carries both, so a worker can be restarted at any time. */
export interface WorkerPayload {
  tool: ToolEntry;
  setup: Setup;
  /** The finding to show, with the tool's other problems set aside. */
  shownFinding?: FindingRef | null;
}
