import type { Tool } from "../../catalog/types.ts";
import type { JsonObject } from "../../json/value.ts";
import type { Rule, Severity } from "../../rules/rule.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import type { Variant } from "../../samples/variant.ts";
import type { Part } from "../../schema/merge/merger.ts";

/** A rule about a tool's own input and output schemas. It has one or more of these hooks. */
export interface SourceRule extends Rule {
  /** Set if the rule validates values, which a slow `pattern` can hang. After a time-out, such rules are skipped. */
  validates?: true;
  /** Runs once for the input schema, and once for the output schema. */
  schema?(source: Source): SourceProblem[];
  /** Runs for each declared property. `position` has its `name`, and its subschemas in `merged.parts`. */
  property?(position: ValuePosition, source: Source): PartProblem | undefined;
  /** Runs once for each subschema, even where several `$ref`s lead to it. */
  subschema?(part: PartAt, source: Source): PartProblem | undefined;
}

/** The schema that is being checked. */
export interface Source {
  tool: Tool;
  isOutput: boolean;
  positions: PositionIndex;
  /** The calls that the author gives as examples. */
  documented: JsonObject[];
}

/** A subschema, with the first position in a call that it applies to. */
interface PartAt extends Part {
  position: ValuePosition;
  variant: Variant;
}

export interface SourceProblem {
  pointer: string;
  /** One sentence. It is capitalized and gets its full stop later. */
  message: string;
  /** Finds a call that shows the problem. */
  call?(): JsonObject | undefined;
  /** Set if this case is less severe than the rule's default. */
  severity?: Severity;
  /** Set to report the problem under another rule than the one that found it. */
  rule?: Rule;
}

/** A problem at the property or subschema that the hook was given. */
export type PartProblem = Omit<SourceProblem, "pointer">;
