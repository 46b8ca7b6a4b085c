import { expect, test } from "vitest";
import { pass } from "../fixtures/routes.ts";

const object = (properties) => ({ type: "object", properties });
const header = (name, type = "string") => ({ type, "x-mcp-header": name });

test.each([
  [{ inputSchema: object({ a: object({ b: header("Region") }), c: header("N", "integer") }) }, []],
  [{ inputSchema: { anyOf: [object({})] } }, ["spec/root-not-object "]],
  [{ name: "a b" }, ["spec/tool-name "]],
  [{ name: "x".repeat(129) }, ["spec/tool-name "]],
  [{ extras: { annotations: { readOnlyHint: "true" } } }, ["spec/malformed-member "]],
  [{ inputSchema: object({ a: header("A B") }) }, ["spec/invalid-header /properties/a"]],
  [{ inputSchema: object({ a: header("A", "number") }) }, ["spec/invalid-header /properties/a"]],
  [{ inputSchema: object({ a: header("A"), b: header("a") }) }, ["spec/invalid-header /properties/b"]],
  [{ inputSchema: object({ a: { items: header("A") } }) }, ["spec/invalid-header /properties/a/items"]],
  [{ inputSchema: object({ api_key: header("Key") }) }, ["spec/secret-header /properties/api_key"]],
])("the specification tells of %j, and passes it on", (members, told) => {
  const { firings, blockedBy } = pass("spec", { name: "a.b-c", inputSchema: object({}), ...members }).view;
  expect(firings.map(({ rule, pointer }) => `${rule.id} ${pointer}`)).toEqual(told);
  expect(blockedBy).toBeNull();
});
