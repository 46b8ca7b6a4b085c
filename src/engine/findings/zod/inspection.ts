import type { ToolInside, ZodPart } from "../../hosts/observed/types.ts";
import { valueIn } from "../../json/pointer.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import { type Rule, ruleKind } from "../../rules/rule.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { callsAt } from "../../samples/probes.ts";
import { sentence } from "../../text.ts";
import { createFinding } from "../create.ts";
import type { FindingDetails, ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";

type Problem = FindingDetails | undefined;

/** The rules that look at each zod schema within a tool, such as one property's. */
export const zodRules = ruleKind<(inspection: Inspection, part: ZodPart) => Promise<Problem> | Problem>();

/** Helpers for the rules that read a server's own zod schemas (`--inside`). A `ZodPart` is one node of a schema. */
export class Inspection {
  readonly tested: ToolUnderTest;
  readonly inside: ToolInside;

  constructor(tested: ToolUnderTest, inside: ToolInside) {
    this.tested = tested;
    this.inside = inside;
  }

  partsOf(schema: ZodPart["schema"]): ZodPart[] {
    return this.inside.parts.filter((part) => part.schema === schema);
  }

  /** Creates a finding at a zod node. The message is capitalized and gets its full stop here. */
  finding(
    rule: Rule,
    { schema, pointer }: Pick<ZodPart, "schema" | "pointer">,
    { message, ...details }: FindingDetails,
  ): Finding {
    const tool = this.inside.name;
    const note =
      this.inside.isAssumed && !this.inside.failure
        ? " This assumes that the handler validates with this zod."
        : "";
    return createFinding(rule, { tool, schema, pointer, message: sentence(message) + note, ...details });
  }

  /** Small valid calls that give this zod node a value, including one for each of `values`. */
  validCallsAt(part: ZodPart, values: Json[] = []): JsonObject[] {
    const position = this.positionOf(part);
    return [...callsAt(position), ...position.callsWith(values)].filter(
      (call) => valueIn(call, position.path) !== undefined && this.tested.isMeantToPass(call),
    );
  }

  /** True if another branch of a union may accept a value that is meant for this part. */
  isInUnion(part: ZodPart): boolean {
    for (let at: ValuePosition | undefined = this.positionOf(part); at; at = at.parent?.position) {
      if (at.variants.filter(({ isScalar }) => !isScalar).length > 1) return true;
    }
    return false;
  }

  /** Where a zod node is in a call. The path has a concrete key in place of `*`. */
  positionOf({ path, bodyPointer }: ZodPart): ValuePosition {
    return this.tested.positions.along(path, bodyPointer);
  }
}
