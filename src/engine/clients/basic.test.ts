import fc from "fast-check";
import { expect, test } from "vitest";
import { PositionIndex } from "../samples/position-index.ts";
import { broadCalls } from "../samples/probes.ts";
import { isBasic } from "../schema/basic.ts";
import { createValidator } from "../schema/validator.ts";
import { CLIENT_IDS } from "./ids.ts";
import { loadAllStages } from "./load.ts";
import { callFirings } from "./send.ts";
import { pass } from "./testing/routes.ts";
import { applyStage } from "./view.ts";

const size = fc.nat(3);
const typed = (type, keywords = {}) =>
  fc.record(
    { type: fc.constant(type), description: fc.constantFrom("An id.", "JSON, as text."), ...keywords },
    {
      requiredKeys: ["type", "items", "properties"].filter((key) => key === "type" || key in keywords),
      noNullPrototype: true,
    },
  );

const { object: basicSchema } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    typed("string", { enum: fc.subarray(["a", "", "1", "true", "null", "{}", "m²"], { minLength: 1 }) }),
    typed("string", { minLength: size, maxLength: size }),
    typed("number", { minimum: size, maximum: size }),
    typed("integer", { minimum: size }),
    typed("boolean"),
    typed("array", { items: tie("any"), minItems: size }),
    tie("object"),
  ),
  object: typed("object", {
    properties: fc.dictionary(fc.constantFrom("id", "user_name", "count", "$filter"), tie("any"), {
      noNullPrototype: true,
    }),
    additionalProperties: fc.constant(false),
  }).chain((object) =>
    fc.subarray(Object.keys(object.properties)).map((required) => ({ ...object, required })),
  ),
}));

// A check relies on this, and tries no call on a basic schema unless a rule predicts a problem.
test("a client that breaks a valid call to a basic schema predicts that from the schema", () => {
  const check = (inputSchema) => {
    expect(isBasic(inputSchema)).toBe(true);
    const validate = createValidator(inputSchema);
    const calls = broadCalls(new PositionIndex(inputSchema).root).filter((call) => validate(call).valid);
    for (const client of CLIENT_IDS) {
      const routed = pass(client, { name: "t", inputSchema });
      if (routed.view.blockedBy) continue;
      const predicted = routed.view.firings
        .filter(({ harm }) => harm === "call-broken")
        .map(({ rule }) => rule.id);
      const unpredicted = calls
        .flatMap((call) => callFirings(routed, call))
        .filter(({ harm, rule }) => harm !== "none" && !predicted.includes(rule.id));
      expect(unpredicted.map(({ rule, message }) => `${client} ${rule.id}: ${message}`)).toEqual([]);
    }
  };
  fc.assert(fc.property(basicSchema, check), { seed: 1, numRuns: 60 });
});

test("a rule that does something at a plain scalar asks to visit it", async () => {
  const scalars = ["string", "integer", "boolean"].flatMap((type) => [
    { type },
    { type, description: `10⁶ JSON ${"long ".repeat(300)}` },
  ]);
  const object = (properties) => ({ type: "object", properties, required: Object.keys(properties).slice(1) });
  const nested = (node, depth) => (depth === 0 ? node : nested(object({ a: node }), depth - 1));
  const schemas = scalars.flatMap((it) => [
    object({ a: it, b: it, "$odd key²": it, type: it }),
    object({ list: { type: "array", items: it }, tuple: { type: "array", prefixItems: [it] } }),
    object({
      a: { anyOf: [it, { type: "null" }] },
      b: { oneOf: [it, object({})] },
      c: { allOf: [it], not: it },
    }),
    {
      ...object({ a: { $ref: "#/$defs/it" }, map: { type: "object", additionalProperties: it } }),
      $defs: { it },
    },
  ]);
  schemas.push(...Array.from({ length: 12 }, (_, depth) => nested(scalars[0], depth + 1)));
  const visiting = (rules) => rules?.map((rule) => ({ ...rule, visitsPlainScalars: true }));
  const unmarked = new Set();
  for (const stage of await loadAllStages()) {
    const whole = { ...stage, rules: visiting(stage.rules), strictRules: visiting(stage.strictRules) };
    for (const inputSchema of schemas) {
      for (const strict of stage.strictRules ? [false, true] : [false]) {
        const [skipped, visited] = [stage, whole].map((each) => {
          const { to, firings } = applyStage(each, { name: "t", inputSchema, strict }, "s");
          return JSON.stringify([to, firings.map(({ rule, pointer }) => rule.id + pointer)]);
        });
        if (skipped !== visited) unmarked.add(stage.id);
      }
    }
  }
  expect([...unmarked]).toEqual([]);
});

test.each([
  { type: "string", enum: ["a", "a"] },
  { type: "string", minLength: -1 },
  {},
  { type: ["string", "null"] },
  { type: "string", default: "a" },
  { type: "array" },
  { type: "object", properties: {}, additionalProperties: true },
  { type: "object", properties: {}, required: ["missing"] },
])("a schema with the property %j is not basic", (value) => {
  expect(isBasic({ type: "object", properties: { value } })).toBe(false);
});
