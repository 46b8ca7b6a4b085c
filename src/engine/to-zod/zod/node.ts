import * as z from "zod";
import type { Json, JsonObject } from "../../json/value.ts";
import { addCondition } from "../../schema/normal-form.ts";
import type { TypeHints } from "../options.ts";
import { publishInto } from "../publish/hook.ts";
import type { Plan, Rule } from "./rule.ts";
import { after, variant } from "./variant.ts";

interface Origin {
  node: JsonObject;
  rules: Rule[];
  typeHints: TypeHints;
  /** How many of the checks came from the node. Any further ones were added by the user. */
  checkCount: number;
}

/** `z.compile` reads definitions and would miss the rules, but it leaves alone a schema with a conditional check. */
const NOT_COMPILABLE = z.refine(() => true, { when: () => false });

/** Makes a plan into a zod schema that enforces its rules and publishes its node. */
export function finishNode({ base, rules }: Plan, node: JsonObject, typeHints: TypeHints): z.ZodType {
  const checks = [...(base._zod.def.checks ?? []), ...(rules.length > 0 ? [NOT_COMPILABLE] : [])];
  const origin = { node, rules, typeHints, checkCount: checks.length };
  return describe(withOrigin(base, { origin, checks }), node);
}

const withOrigin = variant<{ origin: Origin; checks: z.core.$ZodCheck[] }>(
  "Faithful",
  (schema, { origin }) => {
    const { node, rules, typeHints, checkCount } = origin;
    if (rules.length > 0) enforce(schema, () => rules);
    schema._zod.processJSONSchema = (context, json, params) => {
      publishInto(json as JsonObject, node, typeHints, context, params);
      addLaterChecks(json as JsonObject, schema, checkCount, context.target);
    };
  },
);

/** Registers the description in place: `.describe()` would make a second schema. */
export function describe<T extends z.ZodType>(schema: T, { description }: JsonObject): T {
  if (typeof description === "string") z.globalRegistry.add(schema, { description });
  return schema;
}

/** Runs the rules on every input that the schema's own type accepts. */
export function enforce(schema: z.ZodType, getRules: () => Rule[]): void {
  const { parse } = schema._zod;
  schema._zod.parse = (payload, context) => {
    const input = payload.value as Json;
    return after(parse(payload, context), (result) => {
      if (result.issues.length === 0) for (const rule of getRules()) rule(input, result, context);
      return result;
    });
  };
}

/** Publishes the likes of `.min(1)` that a user put on a converted string, number or array. */
function addLaterChecks(json: JsonObject, schema: z.ZodType, ownCount: number, target: string): void {
  const { type, checks = [] } = schema._zod.def;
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
