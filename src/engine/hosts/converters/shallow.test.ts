import { describe, expect, it } from "vitest";
import { evaluateModule } from "../../../sandbox/evaluate.ts";
import { hostTool } from "../servers/host.ts";
import { getConverter } from "./registry.ts";

const properties = {
  choice: { enum: ["a", "b"], oneOf: [{ type: "object" }] },
  objects: { oneOf: [{ type: "object" }, { type: "object" }] },
  nested: { anyOf: [{ oneOf: [{ type: "object" }] }] },
  mixed: { anyOf: [{ type: "object" }, { type: "array" }] },
  count: { type: "integer", minimum: 1 },
  list: { type: "array", items: { type: "string" } },
  plain: { type: "object", description: 'Kept, "quotes" and\nall.' },
  "nullable/list": { type: ["array", "null"] },
  ref: { $ref: "#/$defs/Gone" },
};
const tool = { name: "t", inputSchema: { type: "object", properties, required: ["count"] } };

describe.each([
  ["opaque", ["objects", "nested", "mixed", "plain", "nullable/list", "ref"]],
  ["loose-object", ["nullable/list", "ref"]],
  ["object-unions", ["nested", "mixed", "nullable/list", "ref"]],
])("%s", (id, typeless) => {
  describe.each([1, 2])("on SDK %i", (sdk) => {
    it("publishes these properties with no type, and keeps descriptions and required keys", async () => {
      const { inputSchema } = (await getConverter(id).host(tool, { sdk })).published;
      expect(Object.keys(properties).filter((key) => !inputSchema.properties[key].type)).toEqual(typeless);
      expect(inputSchema.properties.plain.description).toBe(properties.plain.description);
      expect(inputSchema.required).toEqual(["count"]);
    });

    it("never looks below a property, strips unknown keys, and rejects with the SDK's text", async () => {
      const { call } = await getConverter(id).host(tool, { sdk });
      expect(await call({ count: 0.5, list: [1], other: 1 })).toEqual({
        accepted: true,
        received: { count: 0.5, list: [1] },
      });
      expect(await call({ count: "1" })).toMatchObject({
        accepted: false,
        text: expect.stringContaining("Input validation error"),
        issues: [{ path: ["count"] }],
      });
    });
  });

  it("gives source that publishes the same", async () => {
    const converter = getConverter(id);
    const { inputSchema } = evaluateModule(await converter.code(tool, {}));
    expect((await hostTool(tool, inputSchema, 1)).published).toEqual(
      (await converter.host(tool, {})).published,
    );
  });
});
