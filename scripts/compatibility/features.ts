/** The rows of the compatibility table. */
import { APP_ONLY } from "../../src/engine/clients/steps/app-only.ts";
import type { JsonObject } from "../../src/engine/json/value.ts";
import * as common from "../../src/engine/rules/common-examples.ts";
import {
  arg,
  args,
  type Examples,
  NUMBER,
  names,
  object,
  optionalArg,
  output,
  STRING,
  tool,
} from "../../src/engine/rules/examples.ts";

const { POINT, STRINGS } = common;
const NODE = { $ref: "#/$defs/Node" };
const choices = (...values: (string | number)[]): JsonObject => ({ type: typeof values[0], enum: values });

/** A result with this `content`, against one whose text repeats its `structuredContent`. */
function contents(content: JsonObject[]): Examples {
  const structuredContent = { x: 1 };
  const repeated = [{ type: "text", text: JSON.stringify(structuredContent) }];
  return {
    ...output(POINT),
    flags: { result: { content, structuredContent } },
    passes: { result: { content: repeated, structuredContent } },
  };
}

/** What an author writes. `flags` has it, and `passes` is the same tool without it. */
export const FEATURES: Record<string, Examples> = {
  "Property with no `type`": common.UNTYPED,
  "`true` as a schema": common.BOOLEAN_SCHEMA,
  "List of types": common.TYPE_LIST,
  "`anyOf` with null": common.NULL_BRANCH,
  "`oneOf`": args({ oneOf: [STRING, NUMBER] }, STRING),
  "`allOf`": args({ allOf: [POINT, object({ y: NUMBER })] }, POINT),
  "Union at the root": common.ROOT_UNION,
  "Root with no `type`": common.UNTYPED_ROOT,
  "Root with no `properties`": common.BARE_ROOT,
  "`$ref`": common.REF,
  "Recursive `$ref`": { flags: arg(NODE, { $defs: { Node: object({ next: NODE }) } }), passes: arg(POINT) },
  "`$ref` with no target": common.DANGLING_REF,
  "Tuple, as `prefixItems`": args({ ...STRINGS, prefixItems: [NUMBER] }, STRINGS),
  "Tuple, as draft-07 `items`": args({ type: "array", items: [NUMBER, STRING] }, STRINGS, {
    $schema: common.DRAFT_07,
  }),
  "Array with no `items`": common.NO_ITEMS,
  "Map, as `additionalProperties`": common.MAP,
  "`const`": args({ ...STRING, const: "a" }, choices("a")),
  "`enum` of numbers": args(choices(1, 2), NUMBER),
  "`m²` in an `enum`": args(choices("m²", "ha"), choices("m2", "ha")),
  "`default`": { flags: optionalArg({ ...NUMBER, default: 10 }), passes: optionalArg(NUMBER) },
  "`maximum`": common.BOUND,
  '`format: "uri"`': { ...common.URI_FORMAT, passes: arg(STRING) },
  "`pattern` with a lookahead": { ...common.LOOKAHEAD, passes: arg(STRING) },
  "`required: true` in a property": common.INVALID_KEYWORD,
  "Property named `ids[]`": common.BAD_KEY,
  "Tool name with a dot": names("user.get", "user_get"),
  "Tool name of 64 characters": names("x".repeat(64)),
  "Description of 5,000 characters": { flags: tool({ description: "Text ".repeat(1000) }), passes: tool() },
  "Tool for an MCP App only": APP_ONLY.examples,
  "`annotations: null`": common.NULL_MEMBER,
  "`outputSchema` of an array": { flags: output(STRINGS), passes: output(POINT) },
  "Result with no `structuredContent`": common.MISSING_RESULT,
  "Result that breaks `outputSchema`": common.WRONG_RESULT,
  "Result with empty `content`": contents([]),
  "Result with the answer in its text alone": contents([
    { type: "text", text: "The parcel left Lyon at noon, and arrives tomorrow." },
  ]),
};
