import { expect, test } from "vitest";
import { simulate } from "../../run/library.ts";
import { pass } from "../testing/routes.ts";

const object = (properties) => ({ type: "object", properties });
const header = (name, type = "string") => ({ type, "x-mcp-header": name });

test.each([
  [{ inputSchema: object({ a: object({ b: header("Region") }), c: header("N", "integer") }) }, []],
  [{ inputSchema: { anyOf: [object({})] } }, ["spec/root-not-object "]],
  [{ inputSchema: object({ a: { type: "text" } }) }, ["spec/invalid-schema /properties/a"]],
  [{ name: "x".repeat(129) }, ["spec/tool-name "]],
  [{ extras: { annotations: { readOnlyHint: "true" } } }, ["spec/malformed-member "]],
  [{ inputSchema: object({ a: header("A B") }) }, ["spec/invalid-header /properties/a"]],
  [{ inputSchema: object({ a: header("A"), b: header("a") }) }, ["spec/invalid-header /properties/b"]],
  [{ inputSchema: object({ a: { items: header("A") } }) }, ["spec/invalid-header /properties/a/items"]],
])("the specification reports %j, and passes it on", (members, expected) => {
  const { firings, blockedBy } = pass("spec", { name: "a.b-c", inputSchema: object({}), ...members }).view;
  expect(firings.map(({ rule, pointer }) => `${rule.id} ${pointer}`)).toEqual(expected);
  expect(blockedBy).toBeNull();
});

test.each([
  [{ structuredContent: {} }, "blocked", /no `content`/],
  [{ resultType: "input_required", requestState: "a" }, "delivered", /more input/],
  [{ resultType: "input_required" }, "blocked", /no `inputRequests` or `requestState`/],
  [{ resultType: "complete", content: [] }, "blocked", /no `structuredContent`/],
])("the result %j is %s", async (returned, outcome, message) => {
  const tools = [{ name: "t", inputSchema: object({}), outputSchema: object({}) }];
  const { result } = await simulate({ tools }, { tool: "t", client: "spec", result: returned });
  expect(result).toMatchObject({ outcome, message: expect.stringMatching(message) });
});
