export { readCatalog } from "./engine/catalog/read.ts";
export {
  type Catalog,
  CatalogError,
  type CatalogProblem,
  type Position,
  type Tool,
} from "./engine/catalog/types.ts";
export type { ClientId } from "./engine/clients/ids.ts";
export type { Certainty } from "./engine/clients/types.ts";
export type { Explanation } from "./engine/explain/types.ts";
export type { AnalyzeOptions, Finding, Severity } from "./engine/findings/types.ts";
export type { ConverterId } from "./engine/hosts/converters/ids.ts";
export type { Json, JsonObject } from "./engine/json/value.ts";
export type { CallResult, Outcome, ResultVerdict } from "./engine/pipeline/types.ts";
export type { Cause } from "./engine/report/causes.ts";
export {
  type Analysis,
  analyze,
  type CheckServerOptions,
  checkServer,
  type ExplainOptions,
  explain,
  type SimulateOptions,
  simulate,
} from "./engine/run/library.ts";
