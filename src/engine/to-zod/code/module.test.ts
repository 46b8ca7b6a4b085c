import { expect, test } from "vitest";
import { faithful, resilient } from "../../hosts/converters/faithful.ts";
import { publish, verdicts } from "../testing/publish.ts";
import { runSource } from "../testing/run-source.ts";

const codeOf = (inputSchema, converter = faithful, options = {}) =>
  converter.code({ name: "t", inputSchema }, options);
const tagged = (kind) => ({ type: "object", properties: { kind: { const: kind } }, required: ["kind"] });

const source = {
  type: "object",
  properties: {
    name: { type: "string", minLength: 1, description: "A name." },
    size: { type: ["integer", "null"], minimum: 0, default: 3 },
    tags: { type: "array", items: { enum: ["a", "b"] }, uniqueItems: true },
    target: { oneOf: [{ $ref: "#/$defs/text-target" }, tagged("block")] },
    tree: { $ref: "#/$defs/Node" },
  },
  required: ["name"],
  additionalProperties: false,
  $defs: {
    "text-target": tagged("text"),
    Node: { type: "object", properties: { next: { $ref: "#/$defs/Node" } } },
  },
};

test("is plain zod wherever zod can say it", async () => {
  expect(await codeOf(source)).toMatchInlineSnapshot(`
    "import { definition, keywords, orNull } from "wiretype/zod";
    import { z } from "zod";

    // z.int() rejects integers from 2^53 on, and publishes those bounds.
    const integer = z.number().refine(Number.isInteger, "Expected an integer").meta({ type: "integer" });

    // In .meta(), this leaves out a keyword that zod would publish and the source does not have.
    const omitted = undefined;

    const NodeSchema: z.ZodType = definition("Node", () => z.looseObject({ next: NodeSchema.optional() }).meta({ additionalProperties: omitted }));

    const TextTargetSchema = definition("text-target", () => z.looseObject({ kind: z.literal("text") }).meta({ additionalProperties: omitted }));

    export const inputSchema = z.strictObject({
      name: z.string().min(1).describe("A name."),
      size: orNull(integer.min(0)).meta({ default: 3 }).optional(),
      tags: z.array(z.enum(["a", "b"])).check(keywords({ uniqueItems: true })).optional(),
      target: z.discriminatedUnion("kind", [
        TextTargetSchema,
        z.looseObject({ kind: z.literal("block") }).meta({ additionalProperties: omitted }),
      ]).meta({ type: "object", additionalProperties: true }).optional(),
      tree: NodeSchema.meta({ type: "object" }).optional(),
    });
    "
  `);
});

test("publishes its hints and left-over keywords", async () => {
  const schema = runSource(await codeOf(source));
  for (const target of ["draft-2020-12", "draft-7"]) {
    expect(publish(schema, target).properties).toMatchObject({
      tags: { type: "array", uniqueItems: true },
      target: { type: "object" },
      tree: { type: "object" },
    });
  }
  expect(verdicts(schema, { name: "n", size: 2 ** 53, tree: { next: {} } })).toEqual([true, true, true]);
  expect(verdicts(schema, { name: "n", tags: ["a", "a"] })).toEqual([false, false, false]);
});

test("a root union stays an object, and its `$ref`s do not dangle", async () => {
  const schema = runSource(await codeOf({ ...source.properties.target, $defs: source.$defs }));
  expect(schema.def.type).toBe("object");
  expect(verdicts(schema, { kind: "text" })).toEqual([true, true, true]);
  expect(verdicts(schema, { kind: "other" })).toEqual([false, false, false]);
});

test("follows the converter and its options", async () => {
  expect(runSource(await codeOf(source, resilient)).parse({ name: "1", tree: "{}" })).toEqual({
    name: "1",
    tree: {},
  });
  const dangling = { properties: { a: { $ref: "#/gone" } } };
  await expect(codeOf(dangling)).rejects.toThrow("/properties/a");
  expect(runSource(await codeOf(dangling, faithful, { danglingRefs: "any" })).parse({ a: 1 })).toEqual({
    a: 1,
  });
});

// biome-ignore lint/suspicious/noTemplateCurlyInString: the text under test
test.each(['"); throw 1; ("', "*/ throw 1 /*", "a\nthrow 1\u2028", "`${1}`", "\\", "__proto__", "class"])(
  "the text %j stays text",
  async (text) => {
    const pattern = text.replace(/[\\^$*(){}]/g, "\\$&");
    const property = { type: "string", pattern, description: text, [`x-${text}`]: text };
    const schema = runSource(
      await codeOf({
        properties: {
          [text]: { $ref: `#/$defs/${encodeURIComponent(text.replaceAll("/", "~1"))}` },
          e: { const: text },
        },
        $defs: { [text]: property },
      }),
    );
    expect(Object.entries(schema.parse({ [text]: text }))).toEqual([[text, text]]);
    expect(schema.safeParse({ e: text }).success).toBe(true);
    expect(schema.safeParse({ [text]: "other" }).success).toBe(false);
    expect(JSON.stringify(publish(schema))).toContain(`"description":${JSON.stringify(text)}`);
  },
);
