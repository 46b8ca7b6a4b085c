import { describe, expect, it } from "vitest";
import * as z from "zod";
import { analyzeTool } from "../findings/analyze-tool.ts";
import { reviewTool } from "../findings/review/review-tool.ts";
import { fixTool } from "../fixes/fix-tool.ts";
import { none } from "../hosts/converters/none.ts";
import { simulate } from "../run/library.ts";
import { toZod } from "../to-zod/index.ts";
import { measureInlined } from "./inlined.ts";
import { RefResolver } from "./refs.ts";

const ref = (index) => ({ $ref: `#/$defs/d${index}` });
const object = (properties) => ({ type: "object", properties });

/** Definitions that each refer to the next, entered at `starts`. */
function chain(length, link, starts = [0]) {
  const $defs = Object.fromEntries(Array.from({ length }, (_, i) => [`d${i}`, link(ref(i + 1))]));
  $defs[`d${length}`] = { type: "string" };
  return { ...object(Object.fromEntries(starts.map((start) => [`p${start}`, ref(start)]))), $defs };
}
const nested = (next) => object({ next });
const doubling = chain(40, (next) => object({ left: next, right: { ...next } }));
const measure = (schema) => measureInlined(new RefResolver(schema));

it("counts each use of a definition, and recursion once", () => {
  expect(measure(doubling).parts).toBeGreaterThan(2 ** 40);
  expect(measure(object({ self: { $ref: "#" } }))).toEqual({ parts: 3 });
  expect(measure({ ...chain(5000, nested), properties: {} })).toEqual({ parts: 1 });
});

describe("a chain of `$ref`s", () => {
  it("works up to the limit", () => {
    const schema = toZod(chain(498, nested));
    expect(schema.safeParse({ p0: { next: {} } }).success).toBe(true);
    expect(Object.keys(z.toJSONSchema(schema).$defs)).toContain("d497");
    expect(() => toZod(chain(499, nested))).toThrow("`/$defs/d0` starts a chain of `$ref`s");
  });

  it("is found when it is entered from its end, a few links at a time", () => {
    const starts = Array.from({ length: 20 }, (_, i) => 4750 - i * 250);
    expect(() => toZod(chain(5000, (next) => next, starts))).toThrow("`/$defs/d4000` starts a chain");
  });

  it("gives its tool one finding with a pointer", async () => {
    const tool = { name: "t", inputSchema: chain(5000, nested) };
    const finding = { rule: "analysis/stopped", pointer: "/$defs/d0", schema: "input" };
    expect((await analyzeTool(tool)).findings).toMatchObject([finding]);
    expect((await fixTool(tool)).left).toMatchObject([finding]);
    const side = { tool, converter: none };
    expect((await reviewTool(null, side)).broke).toMatchObject([{ finding }]);
    const output = { name: "t", inputSchema: object({}), outputSchema: tool.inputSchema };
    expect((await analyzeTool(output)).findings).toMatchObject([{ ...finding, schema: "output" }]);
  });
});

it.each([
  [doubling, "over a million parts"],
  [chain(5000, nested), "`/$defs/d0` starts a chain"],
])(
  "does not give `z.fromJSONSchema` a schema that would crash the process (%#)",
  async (inputSchema, message) => {
    const catalog = { tools: [{ name: "t", inputSchema }] };
    expect(await simulate(catalog, { tool: "t", args: {}, converter: "zod" })).toMatchObject({
      outcome: "blocked",
      message: expect.stringContaining(message),
    });
  },
);
