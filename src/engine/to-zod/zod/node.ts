import * as z from "zod";
import type { Json, JsonObject } from "../../json/value.ts";
import { addCondition } from "../../schema/normal-form.ts";
import type { TypeHints } from "../options.ts";
import { publishInto } from "../publish/hook.ts";
import type { Assertion, Plan } from "./assertion.ts";
import { after, checksOf, replaceParse, setPublisher, subclass } from "./internals.ts";

interface ConvertedNode {
  node: JsonObject;
  assertions: Assertion[];
  typeHints: TypeHints;
  /** How many of the checks came from the node. Any further ones were added by the user. */
  checkCount: number;
}

/** `z.compile` reads definitions and would miss the assertions, but it skips a schema with a conditional check. */
function notCompilable(): z.core.$ZodCheck {
  return z.refine(() => true, { when: () => false });
}

/** Builds the zod schema for a `Plan`. It runs the plan's assertions, and publishes the original subschema. */
export function finishNode(
  { base, assertions = [] }: Plan,
  node: JsonObject,
  typeHints: TypeHints,
): z.ZodType {
  const checks = [...checksOf(base), ...(assertions.length > 0 ? [notCompilable()] : [])];
  const converted = { node, assertions, typeHints, checkCount: checks.length };
  return describe(faithful(base, { converted, checks }), node);
}

const faithful = subclass<{ converted: ConvertedNode; checks: z.core.$ZodCheck<never>[] }>(
  "Faithful",
  (schema, { converted }) => {
    const { node, assertions, typeHints, checkCount } = converted;
    if (assertions.length > 0) enforce(schema, () => assertions);
    setPublisher(schema, (json, publication, params) => {
      publishInto(json, node, typeHints, publication, params);
      addLaterChecks(json, schema, checkCount, publication.target);
    });
  },
);

/** Registers the description in place: `.describe()` would make a second schema. */
export function describe<T extends z.ZodType>(schema: T, { description }: JsonObject): T {
  if (typeof description === "string") z.globalRegistry.add(schema, { description });
  return schema;
}

/** Runs the assertions on every input that the schema's own type accepts. */
export function enforce(schema: z.ZodType, getAssertions: () => Assertion[]): void {
  replaceParse(schema, (parse) => (payload, context) => {
    const input = payload.value as Json;
    return after(parse(payload, context), (result) => {
      if (result.issues.length === 0)
        for (const assertion of getAssertions()) assertion(input, result, context);
      return result;
    });
  });
}

/** Publishes checks such as `.min(1)` that a user added to a converted string, number or array. */
function addLaterChecks(json: JsonObject, schema: z.ZodType, ownCount: number, target: string): void {
  const { type, checks = [] } = schema.def;
  if (checks.length === ownCount) return;
  const bare = { string: z.string(), number: z.number(), array: z.array(z.unknown()) }[type as string];
  if (!bare) return;
  const probe = (bare as z.ZodType).check(...(checks.slice(ownCount) as z.core.$ZodCheck<unknown>[]));
  const { $schema: _schema, items: _items, ...added } = z.toJSONSchema(probe, { target });
  for (const [keyword, value] of Object.entries(added) as [string, Json][]) {
    if (json[keyword] === undefined) json[keyword] = value;
    else if (json[keyword] !== value && value !== type) addCondition(json, { [keyword]: value });
  }
}
