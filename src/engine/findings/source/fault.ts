import type { JsonObject } from "../../json/value.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import type { RuleId } from "../rules.ts";
import type { Severity } from "../types.ts";

/** A fault that a schema shows by itself, before any call is run. */
export interface SourceFault {
  rule: RuleId;
  pointer: string;
  message: string;
  /** A call that runs into the fault. */
  call?: JsonObject;
  /** Where this case is milder than its rule. */
  severity?: Severity;
}

export type SourceDetector = (positions: PositionIndex, documented: JsonObject[]) => SourceFault[];
