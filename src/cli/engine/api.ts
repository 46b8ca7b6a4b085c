import type { OwnCodeId } from "../../case/case.ts";
import type { Tool } from "../../engine/catalog/types.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import type { ToolReport } from "../../engine/findings/types.ts";
import type { fixTool } from "../../engine/fixes/index.ts";
import type { ConverterId } from "../../engine/hosts/converters/ids.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import type { ListedTool } from "../../engine/pipeline/listing.ts";
import type { CallResult, PipelineOptions } from "../../engine/pipeline/types.ts";
import type { ToolReview } from "../../engine/run/review.ts";

export type ConverterSpec =
  | { kind: "built-in"; id: ConverterId }
  | { kind: "module"; id: string; path: string }
  | { kind: "code"; id: OwnCodeId; code: string };

export interface Setup {
  converter: ConverterSpec;
  options: PipelineOptions;
}

/** What the engine's thread does: one tool to a request, so that a hang costs one tool. */
export interface EngineApi {
  /** Loads the converter, so that a broken one is reported once. Pasted zod gives its own tools. */
  load(params: Setup): Promise<Tool[] | undefined>;
  analyze(params: Setup & { tool: Tool; clients: ClientId[] }): Promise<ToolReport>;
  review(
    params: Setup & { before: Tool | null; after: Tool | null; clients: ClientId[] },
  ): Promise<ToolReview>;
  fix(params: Setup & { tool: Tool; clients: ClientId[] }): ReturnType<typeof fixTool>;
  list(params: Setup & { tool: Tool; client: ClientId | undefined }): Promise<ListedTool>;
  /** Without `args`, it makes the call that the playground starts with. */
  call(
    params: Setup & { tool: Tool; client: ClientId; args?: JsonObject; blocker?: Blocker },
  ): Promise<CallResult>;
}
