import { expect, it } from "vitest";
import { capturedConverter } from "../../hosts/converters/none.ts";
import { getConverter } from "../../hosts/converters/registry.ts";
import { reviewTool } from "./review-tool.ts";

const toolOf = (properties, more = {}) => ({
  name: "edit",
  inputSchema: { type: "object", properties, ...more },
});
const side = (tool, converter = "none") => ({ tool, converter: getConverter(converter) });
const options = { clients: ["claude-code@2.1.233"] };
const errors = (items) =>
  items
    .filter(({ finding }) => finding.severity === "error")
    .map(({ finding, before, after }) => [finding.rule, finding.witness, before, after]);

it("reports what a converter fixed and what it broke", async () => {
  const tool = toolOf({
    content: { oneOf: [{ type: "object" }, { type: "array", items: { type: "object" } }] },
  });
  const { status, fixed, broke } = await reviewTool(
    side(tool, "opaque"),
    side(tool, "loose-object"),
    options,
  );
  expect(status).toBe("changed");
  expect(errors(fixed)).toEqual([
    ["claude-code/typeless-stringified", { content: {} }, "altered", "delivered"],
  ]);
  expect(errors(broke)).toEqual([
    ["conversion/valid-call-rejected", { content: [{}] }, "delivered", "rejected"],
  ]);
});

it("calls nothing fixed that is now rejected, and nothing broken that was as bad before", async () => {
  const tool = toolOf({
    level: { anyOf: [{ type: "integer" }, { type: "null" }] },
    at: { type: "object", properties: { page: { type: "integer" } }, required: ["page"] },
  });
  const { fixed, broke } = await reviewTool(side(tool, "opaque"), side(tool, "loose-object"), options);
  expect(errors(fixed).map(([, witness]) => witness)).toEqual([{ at: { page: 1 } }]);
  expect(broke.map(({ finding }) => finding.pointer)).toEqual(["/properties/level"]);
});

it.each([
  [{ a: { enum: ["x", "y", "z"] } }, toolOf({ a: { enum: ["x", "z"] } }), { a: "y" }],
  [{ a: { type: "integer", maximum: 50 } }, toolOf({ a: { type: "integer", maximum: 20 } }), { a: 21 }],
  [{ a: { type: "integer" } }, toolOf({ a: { type: "integer", maximum: 20 } }), { a: 21 }],
  [{ a: { type: "string" } }, toolOf({ a: { type: "string", maxLength: 9 } }), { a: "examplexxx" }],
  [{ a: { type: "boolean" } }, toolOf({ a: { type: "boolean" } }, { required: ["a"] }), {}],
  [{ a: { type: "boolean" } }, toolOf({}, { additionalProperties: false }), { a: true }],
])("proves that a release of %j became stricter", async (properties, after, witness) => {
  const { broke } = await reviewTool(side(toolOf(properties)), side(after), options);
  expect(errors(broke)).toEqual([["review/call-broken", witness, "delivered", "rejected"]]);
});

it("finds no break in a release that accepts more", async () => {
  const review = await reviewTool(
    side(toolOf({ a: { type: "integer" } })),
    side(toolOf({ a: { type: "number" } })),
    options,
  );
  expect(review).toMatchObject({ status: "changed", broke: [], harmless: [{ release: "minor" }] });
});

it("compares a source with the list captured from its server", async () => {
  const tool = toolOf({ a: { type: ["string", "null"] } });
  const captured = { tool, converter: capturedConverter(toolOf({ a: { type: "string" } })) };
  const { broke } = await reviewTool(side(tool), captured, options);
  expect(errors(broke)).toEqual([["conversion/valid-call-rejected", { a: null }, "delivered", "rejected"]]);
});

it("distinguishes added, removed and unchanged tools", async () => {
  const tool = side(toolOf({ a: {} }));
  expect(await reviewTool(tool, tool, options)).toMatchObject({ status: "same", fixed: [], broke: [] });
  const added = await reviewTool(null, tool, options);
  expect([added.status, errors(added.broke)]).toEqual([
    "added",
    [["claude-code/typeless-stringified", { a: 1 }, null, "altered"]],
  ]);
  const removed = await reviewTool(tool, null, options);
  expect([removed.status, errors(removed.broke)]).toEqual([
    "removed",
    [["review/tool-removed", {}, "delivered", null]],
  ]);
});
