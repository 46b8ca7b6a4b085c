import type { ToolInside, ZodPart } from "../../hosts/observed/types.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { type Rule, ruleKind } from "../../rules/rule.ts";
import { callWith } from "../../samples/build.ts";
import { type ValuePosition, valueIn } from "../../samples/positions.ts";
import { callsAt } from "../../samples/probes.ts";
import { variantsOf } from "../../samples/variant.ts";
import { sentence } from "../../text.ts";
import { createFinding } from "../create.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";

/** The rules that look at each zod schema within a tool, such as one property's. */
export const zodRules =
  ruleKind<(inspection: Inspection, part: ZodPart) => Promise<Finding | undefined> | Finding | undefined>();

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
    { message, ...details }: Pick<Finding, "message"> & Partial<Finding>,
  ): Finding {
    const tool = this.inside.name;
    const note = this.inside.isAssumed ? " This assumes that the handler validates with this zod." : "";
    return createFinding(rule, { tool, schema, pointer, message: sentence(message) + note, ...details });
  }

  /** The smallest call with `value` for this zod node. If `value` is undefined, the call leaves that key out. */
  callWith(part: ZodPart, value: Json | undefined): JsonObject | undefined {
    return callWith(this.#positionOf(part), value);
  }

  /** Small valid calls that give this zod node a value, including one for each of `values`. */
  validCallsAt(part: ZodPart, values: Json[] = []): JsonObject[] {
    const calls = [
      ...callsAt(this.#positionOf(part)),
      ...values.map((value) => this.callWith(part, value)).filter(isObject),
    ];
    const path = this.pathOf(part);
    return calls.filter((call) => valueIn(call, path) !== undefined && this.tested.isMeantToPass(call));
  }

  /** The path of a zod node in the calls that `callWith` builds, with a concrete key in place of `*`. */
  pathOf(part: ZodPart): ZodPart["path"] {
    return this.#positionOf(part).path;
  }

  /** True if another branch of a union may accept a value that is meant for this part. */
  isInUnion(part: ZodPart): boolean {
    for (let at: ValuePosition | undefined = this.#positionOf(part); at; at = at.parent?.position) {
      if (variantsOf(at.merged).filter(({ isScalar }) => !isScalar).length > 1) return true;
    }
    return false;
  }

  #positionOf({ path, bodyPointer }: ZodPart): ValuePosition {
    return this.tested.positions.along(path, bodyPointer);
  }
}
