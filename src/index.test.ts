import { describe, expect, it } from "vitest";
import { analyze, readCatalog, simulate } from "./index.ts";

const tools = [{ name: "find", inputSchema: { type: "object", properties: { q: { type: "string" } } } }];
const text = JSON.stringify({ tools });
const catalog = readCatalog(text);
const call = { tool: "find", args: { q: "x" } };

describe("a caller's mistake is named", () => {
  it.each([
    ["text for a catalog", () => analyze(text), /through `readCatalog`/],
    ["no catalog", () => simulate(undefined, call), /through `readCatalog`/],
    ["a provider's list", () => analyze({ tools: [{ name: "a", input_schema: {} }] }), /`tools\[0\]`/],
    ["no options", () => simulate(catalog), /options must be an object/],
    [
      "an unknown client",
      () => simulate(catalog, { ...call, client: "claude" }),
      /"claude"\. Choose from: spec/,
    ],
    ["an unknown one of the clients", () => analyze(catalog, { clients: ["spec", "x"] }), /`clients\[1\]`/],
    ["one client for a list", () => analyze(catalog, { clients: "codex" }), /must be an array/],
    ["`client` for `clients`", () => analyze(catalog, { client: "codex" }), /takes `clients`, not `client`/],
    ["`clients` for `client`", () => simulate(catalog, { ...call, clients: [] }), /takes `client`, not/],
    ["an unknown converter", () => analyze({ tools: [] }, { converter: "best" }), /`converter` cannot be/],
    ["an SDK as text", () => analyze(catalog, { sdk: "2" }), /`sdk` cannot be "2"; choose from 1, 2/],
    ["an unknown mode", () => analyze(catalog, { oneOf: true }), /`oneOf` cannot be true/],
    ["arguments as text", () => simulate(catalog, { ...call, args: "{}" }), /`args` must be an object/],
    ["no arguments", () => simulate(catalog, { tool: "find" }), /`args` must be an object/],
    ["a tool for its name", () => simulate(catalog, { ...call, tool: tools[0] }), /name of a tool/],
    ["a parsed value for text", async () => readCatalog({ tools }), /takes text or bytes/],
  ])("%s", async (_, attempt, message) => {
    await expect(attempt()).rejects.toThrow(message);
  });
});

it("takes a `tools/list` result for a catalog", async () => {
  expect(await analyze({ tools })).toEqual(await analyze(catalog));
});

it("reads arguments as they would be on the wire", async () => {
  const result = await simulate(catalog, { tool: "find", args: { q: undefined }, converter: "faithful" });
  expect(result).toMatchObject({ outcome: "delivered", intendedValid: true });
});

describe("a dangling `$ref`", () => {
  const broken = {
    tools: [{ name: "t", inputSchema: { type: "object", properties: { a: { $ref: "#/$defs/A" } } } }],
  };

  it("is named in the verdict on a call that reaches the handler", async () => {
    expect(await simulate(broken, { tool: "t", args: { a: {} } })).toMatchObject({
      outcome: "delivered",
      intendedValid: null,
      message: expect.stringMatching(/arrives unchanged, but the source schema has no verdict, since `a`/),
    });
  });

  it("accepts JSON text when read as anything, so `resilient` leaves that alone", async () => {
    const options = { converter: "resilient", client: "type-hint", danglingRefs: "any" };
    expect(await simulate(broken, { tool: "t", args: { a: {} }, ...options })).toMatchObject({
      outcome: "altered",
      received: { a: "{}" },
    });
  });
});
