import fc from "fast-check";
import { expect, test } from "vitest";
import { diffSchemas } from "../../diff/index.ts";
import { schemaTree } from "../../diff/tree.ts";
import { getConverter } from "../../hosts/converters/registry.ts";
import { samplesFor } from "../../samples/index.ts";
import { DIALECT_URIS, DIALECTS } from "../../schema/dialect.ts";
import { malformedSchema } from "../../schema/testing/arbitraries.ts";
import { analyzeTool } from "../analyze-tool.ts";
import { reviewTool } from "../review/review-tool.ts";

const object = (v, more = {}) => ({ type: "object", properties: { v }, required: ["v"], ...more });

const side = (inputSchema) => ({ tool: { name: "t", inputSchema }, converter: getConverter("none") });

async function problemsOf(schema, converter = "faithful") {
  const tool = { name: "t", inputSchema: schema, outputSchema: schema };
  const { findings } = await analyzeTool(tool, { converter, clients: ["spec"] });
  return findings.map(({ rule, schema, pointer }) => `${rule} ${schema} ${pointer}`);
}

test.each([
  ["a deprecated property", object({ type: "string", deprecated: true })],
  ["an object in an `enum`", object({ enum: [{ x: 1, y: 2 }], default: { y: 2, x: 1 } })],
  ["a % in a definition's name", object({ $ref: "#/$defs/a%b" }, { $defs: { "a%b": { type: "string" } } })],
  [
    "`nullable` among components",
    object(
      { $ref: "#/components/schemas/S" },
      { components: { schemas: { S: { type: "string", nullable: true, default: null } } } },
    ),
  ],
  [
    "a `$dynamicRef` to a number",
    object({ $dynamicRef: "#n" }, { $defs: { n: { $dynamicAnchor: "n", type: "number" } } }),
  ],
  ...DIALECTS.map((dialect) => [
    `a \`$ref\` to the ${dialect} meta-schema`,
    object({ $ref: DIALECT_URIS[dialect] }),
  ]),
])("%s is no problem", async (_, schema) => {
  expect(await problemsOf(schema, "none")).toEqual([]);
  expect(await problemsOf(schema)).toEqual([]);
});

test("a problem has its pointer into the source, however the normal form spells it", async () => {
  const wrong = { type: "string", default: 1 };
  const schema = object(
    { type: "array", items: [wrong], additionalItems: wrong },
    { $schema: DIALECT_URIS["draft-07"] },
  );
  expect((await problemsOf(schema, "none")).filter((problem) => problem.includes("output")).sort()).toEqual([
    "source/invalid-default output /properties/v/additionalItems",
    "source/invalid-default output /properties/v/items/0",
  ]);
});

test("a `$dynamicRef` can dangle", async () => {
  expect(await problemsOf(object({ $dynamicRef: "#n" }), "none")).toContain(
    "source/dangling-ref input /properties/v",
  );
});

test("`if` comes alive when a schema moves from draft 6 to 2020-12", async () => {
  const v = { type: "number", if: { minimum: 0 }, then: { maximum: 5 } };
  const [before, after] = ["draft-06", "2020-12"].map((dialect) =>
    object(v, { $schema: DIALECT_URIS[dialect] }),
  );
  expect(diffSchemas(before, after)).toMatchObject([{ kind: "narrowed", keyword: "if", path: ["v"] }]);
  const { broke } = await reviewTool(side(before), side(after), { clients: ["spec"] });
  expect(broke).toMatchObject([{ before: "delivered", after: "rejected" }]);
  expect(broke[0].finding.witness.v).toBeGreaterThan(5);
});

test("a new `if` on a tag is shown by a call with that tag", async () => {
  const before = object(
    { enum: ["a", "b"] },
    { properties: { v: { enum: ["a", "b"] }, n: { type: "number" } } },
  );
  const after = {
    ...before,
    if: { properties: { v: { const: "b" } } },
    then: { properties: { n: { maximum: 50 } } },
  };
  const { broke } = await reviewTool(side(before), side(after), { clients: ["spec"] });
  expect(broke.map(({ finding }) => finding.witness)).toEqual([{ v: "b", n: 51 }]);
});

test("a malformed schema stops neither the check, the samples, the diff nor the tree", async () => {
  const survives = async (v, other) => {
    const [before, after] = [object(v), { ...other, ...object({ ...v, ...other }) }];
    const { findings } = await analyzeTool(
      { name: "t", inputSchema: after },
      { converter: "none", clients: ["spec"] },
    );
    expect(findings.filter(({ rule }) => rule === "analysis/stopped")).toEqual([]);
    expect(() => samplesFor({ name: "t", inputSchema: after })).not.toThrow();
    expect(schemaTree(before, after, diffSchemas(before, after)).role).toBe("root");
  };
  const numRuns = Number(process.env.RUNS ?? 200);
  await fc.assert(fc.asyncProperty(malformedSchema, malformedSchema, survives), { seed: 4, numRuns });
}, 120_000);
