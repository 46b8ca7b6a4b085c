import { describe, expect, test } from "vitest";
import { catalogBlockers, numberNames } from "../../blockers.ts";
import { giveResult } from "../../send.ts";
import { object } from "../../testing/framework-cases.ts";
import { pass, routeOf } from "../../testing/routes.ts";

const text = { type: "string" };
const closed = { additionalProperties: false };
const tool = (inputSchema = object({}), name = "t") => ({ name, inputSchema });
const viewOf = (schema, client = "copilot-cli") => pass(client, tool(schema)).view;
const harms = ({ firings }) =>
  [...new Set(firings.map(({ harm }) => harm))].filter((harm) => harm !== "none");

describe("names", () => {
  test.each([
    ["über.x y", "s-xn--ber-goa-x-y"],
    ["x".repeat(70), `s-${"x".repeat(62)}`],
  ])("%s becomes %s", (name, sent) => {
    expect(pass("copilot-cli", tool(undefined, name)).view.sentName).toBe(sent);
  });

  test("a name that is equal after the cut is numbered, and one that is equal before it is lost", () => {
    const route = routeOf("copilot-cli");
    const tools = ["a.b", "a b", "x".repeat(70), "x".repeat(71)].map((name) => tool(undefined, name));
    expect(catalogBlockers(route, { tools }).map((blocker) => blocker.tool)).toEqual(["a b"]);
    const names = tools.map((each) => pass("copilot-cli", each).view.sentName);
    expect(numberNames(route, names).at(-1)).toBe(`s-${"x".repeat(61)}2`);
  });
});

describe("schemas", () => {
  test("limits move into the description, which harms nothing", () => {
    const view = viewOf(object({ v: { ...text, format: "uri", minLength: 1, description: "V." } }));
    expect(view.schema).toEqual(
      object({ v: { ...text, description: 'V.\n\n{minLength: 1, format: "uri"}' } }),
    );
    expect(harms(view)).toEqual([]);
  });

  test.each([
    ["open", {}, { kind: { enum: [1, 2] }, a: {} }, "model-misled"],
    ["closed", closed, { kind: { enum: [1, 2] }, a: text }, "model-told-less"],
  ])("a root union of %s branches", (_, more, properties, harm) => {
    const branches = [object({ kind: { const: 1 }, a: text }), object({ kind: { const: 2 } })];
    const view = viewOf({ type: "object", oneOf: branches.map((branch) => ({ ...branch, ...more })) });
    expect(view.schema.properties).toEqual(properties);
    expect(harms(view)).toEqual([harm]);
  });

  test("for Claude, the items of a nullable array move, with their limits already described", () => {
    const v = { type: ["array", "null"], items: { ...text, minLength: 1 } };
    expect(viewOf(object({ v }), "copilot-cli-anthropic").schema.properties.v).toEqual({
      type: v.type,
      description: '{items: {"type":"string","description":"{minLength: 1}"}}',
    });
  });
});

test.each([
  ["Done.", 'Done.\n\n{"id":7}'],
  ['{"id":7}', '{"id":7}'],
])("the text %s beside structuredContent", async (words, expected) => {
  const result = { content: [{ type: "text", text: words }], structuredContent: { id: 7 } };
  expect(await giveResult(pass("copilot-cli", tool()), result)).toMatchObject({
    given: expected,
    lostBy: null,
  });
});
