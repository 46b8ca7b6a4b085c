import { expect, test } from "vitest";
import { sampleResults } from "./index.ts";

test("a sample result is not named as a call", () => {
  const outputSchema = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
  const samples = sampleResults({ name: "find", inputSchema: { type: "object" }, outputSchema });
  expect(samples.map(({ name }) => name)).toContain("The result without id");
});
