import { isObject } from "../../json/value.ts";
import { args, NUMBER } from "../../rules/examples.ts";
import { variantsOf } from "../../samples/variant.ts";
import { subject } from "../wording.ts";
import type { SourceRule } from "./rule.ts";

/** Each lower limit, with its upper one. */
export const RANGES = {
  minimum: "maximum",
  minLength: "maxLength",
  minItems: "maxItems",
  minProperties: "maxProperties",
} as const;
const RANGE_PAIRS = Object.entries(RANGES);

export const unsatisfiable: SourceRule = {
  id: "source/unsatisfiable",
  cause: "unsatisfiable",
  harm: "call-broken",
  title: "No value can pass",
  advice: "Merge the repeated branches, or remove one of the keywords that contradict each other.",
  examples: args({ ...NUMBER, minimum: 10, maximum: 1 }, { ...NUMBER, minimum: 1, maximum: 10 }),
  property({ path, merged }) {
    if (variantsOf(merged).length > 0) return undefined;
    // `false` and `not: {}` forbid a key on purpose.
    if (!merged.sources.some(({ schema }) => isObject(schema) && "type" in schema && !("not" in schema)))
      return undefined;
    return { message: `${subject(path)} can have no value, since its keywords leave no type in common` };
  },
  subschema({ schema, position, variant }) {
    for (const [low, high] of RANGE_PAIRS) {
      const least = schema[low];
      if (typeof least === "number" && least > variant.limit(high))
        return {
          message: `${subject(position.path)} can have no value, since its \`${low}\` is above its \`${high}\``,
        };
    }
    return undefined;
  },
};
