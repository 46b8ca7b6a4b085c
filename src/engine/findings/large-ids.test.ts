import { expect, it } from "vitest";
import { analyzeTool } from "./analyze-tool.ts";

const INTEGER = { type: "integer" };

async function notesOn(properties) {
  const tool = { name: "t", inputSchema: { type: "object", properties } };
  const { findings } = await analyzeTool(tool, { clients: ["claude-code", "codex"] });
  return findings.filter(({ cause }) => cause === "big-integer");
}

it.each([
  ["parcel_id", INTEGER, ""],
  ["ID", { ...INTEGER, maximum: 2 ** 63 }, ""],
  ["userIds", { type: "array", items: INTEGER }, "/items"],
])("advises a string for `%s` in clients that round", async (name, schema, below) => {
  expect(await notesOn({ [name]: schema })).toMatchObject([
    {
      severity: "info",
      client: "claude-code",
      pointer: `/properties/${name}${below}`,
      advice: expect.stringContaining("string"),
    },
  ]);
});

it("says nothing of counts, or of ids that are bounded or may be strings", async () => {
  const properties = {
    limit: INTEGER,
    grid: INTEGER,
    a_id: { ...INTEGER, maximum: Number.MAX_SAFE_INTEGER },
    b_id: { ...INTEGER, format: "int32" },
    c_id: { ...INTEGER, enum: [1, 2] },
    d_id: { type: ["integer", "string"] },
  };
  expect(await notesOn(properties)).toEqual([]);
});
