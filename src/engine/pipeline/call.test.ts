import { expect, it } from "vitest";
import { capturedConverter, none } from "../hosts/converters/none.ts";
import { simulate } from "../run/library.ts";
import { runCall } from "./call.ts";
import { prepareTool } from "./prepare.ts";

const toolOf = (name, properties) => ({ name, inputSchema: { type: "object", properties } });
const box = toolOf("box", {
  lid: { oneOf: [{ type: "object" }, { type: "array", items: {} }] },
  size: { type: "integer", default: 3 },
});

function follow(args, converter, client, tools = [box]) {
  return simulate({ format: "", problems: [], tools }, { tool: tools[0].name, args, converter, client });
}

it("reports a lost type as the cause of a stringified argument", async () => {
  expect(await follow({ lid: { open: true } }, "opaque", "claude-code@2.1.233")).toMatchObject({
    outcome: "altered",
    received: { lid: '{"open":true}' },
    intendedValid: true,
    receivedValid: false,
    changes: [{ path: ["lid"], kind: "stringified" }],
    message: "`lid` lost its type, so Claude Code 2.1.233 sends it as a string.",
  });
});

it("says what was written, where a string would be allowed too", async () => {
  const mail = toolOf("mail", { to: { anyOf: [{ type: "string" }, { type: "array", items: {} }] } });
  const { message } = await follow({ to: ["a"] }, "none", "claude-desktop", [mail]);
  expect(message).toBe("Claude Desktop sends the array in `to` as a string.");
});

it("distinguishes a rejected valid call from a rejected invalid one", async () => {
  expect(await follow({ lid: [] }, "loose-object", "spec")).toMatchObject({
    outcome: "rejected",
    intendedValid: true,
    received: null,
    message: "zod rejects a valid call: it will not take this array for `lid`.",
  });
  expect(await follow({ size: "big" }, "none", "spec")).toMatchObject({
    outcome: "rejected",
    intendedValid: false,
    message: expect.stringContaining("`size` must be an integer, not a string"),
  });
});

it("counts a stripped key and a filled default as alterations", async () => {
  expect((await follow({ colour: "red" }, "opaque", "spec")).changes).toEqual([
    { path: ["colour"], kind: "stripped" },
  ]);
  expect(await follow({}, "zod", "spec")).toMatchObject({
    outcome: "altered",
    changes: [{ path: ["size"], kind: "defaulted" }],
  });
});

it("gives no verdict on validity only where a dangling $ref prevents one", async () => {
  const tools = [toolOf("lost", { a: { oneOf: [{ $ref: "#/$defs/Gone" }] }, b: { type: "string" } })];
  const validity = async (args) => (await follow(args, "none", "spec", tools)).intendedValid;
  expect(await validity({ a: 1 })).toBeNull();
  expect(await validity({ b: "x" })).toBe(true);
  expect(await validity({ a: 1, b: 2 })).toBe(false);
});

it("blocks a valid tool when another tool fails the request", async () => {
  const tools = [box, toolOf("bag", { things: { type: "array" } })];
  expect(await follow({}, "none", "vscode", tools)).toMatchObject({
    outcome: "blocked",
    sent: null,
    message: expect.stringMatching(/^`bag` blocks every tool/),
  });
});

it("takes names from Object.prototype as ordinary keys", async () => {
  const tools = [toolOf("t", { toString: { type: "string" } })];
  expect((await follow({ toString: "x" }, "faithful", "spec", tools)).outcome).toBe("delivered");
  expect((await follow({ constructor: 1 }, "none", "spec", tools)).intendedValid).toBe(true);
});

it("says that the published schema rejects a call where no zod ran", async () => {
  const source = { name: "tool", inputSchema: { type: "object" } };
  const published = { ...source, inputSchema: { type: "object", additionalProperties: false } };
  const messageOf = async (tool, converter) =>
    (await runCall(await prepareTool(tool, converter, {}), "spec", { extra: 1 })).message;
  expect(await messageOf(published, none)).toBe(
    "The published schema rejects this call: `extra` is not an allowed key.",
  );
  expect(await messageOf(source, capturedConverter(published))).toMatch(
    /^The published schema rejects a valid call/,
  );
});
