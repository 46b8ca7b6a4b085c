import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readCatalog } from "../engine/catalog/read.ts";
import { pin, versionOf } from "../engine/clients/ids.ts";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import { simulateCall } from "../engine/run/calls.ts";
import { inlineRunner } from "../engine/run/tasks.ts";
import { BLANK_CASE } from "./case.ts";
import { senderClient } from "./sender-client.ts";
import { restoreCase } from "./stored.ts";

const RELEASED = { wiretype: "0.1.0", zod: "4.6.7", sdk: "1.32.3" };

/** The outcome of a stored case's call to its first tool, as its receiver sees it. */
async function outcomeOf(stored) {
  const { state } = stored;
  const catalog = readCatalog(state.catalog);
  const call = await simulateCall(inlineRunner, {
    catalog,
    setup: { converter: getConverter(state.converter) },
    tool: catalog.tools[0],
    args: JSON.parse(state.payloads[0].text),
    client: await senderClient(stored),
  });
  return call.outcome;
}

describe("a case of Wiretype 0.1", () => {
  const object = (properties, rest) => ({ type: "object", properties, ...rest });
  const healthy = { inputSchema: object({ v: { type: "object" } }) };
  const untyped = { inputSchema: object({ v: {} }) };
  const rootUnion = {
    inputSchema: {
      type: "object",
      anyOf: [object({ v: { type: "object" } }), object({ w: { type: "string" } })],
    },
  };
  const badKey = { inputSchema: object({ "ids[]": { type: "string" } }) };
  const invalid = { inputSchema: object({ w: { type: "any" } }) };
  const longName = { ...healthy, name: "x".repeat(128) };
  const booleanProperty = { inputSchema: object({ w: true }) };
  const booleanOutput = { ...healthy, outputSchema: object({ w: true }) };
  const nullAnnotations = { ...healthy, annotations: null };

  // Each outcome is what `wiretype simulate` 0.1.0 gave for the first tool.
  it.each([
    ["a healthy tool", [healthy], "none", "delivered"],
    ["an untyped argument", [untyped], "none", "altered"],
    ["a type that the converter loses", [healthy], "opaque", "altered"],
    ["a root union", [rootUnion], "none", "delivered"],
    ["an untyped argument beside a root union", [untyped, rootUnion], "none", "altered"],
    ["a bad key", [badKey], "none", "blocked"],
    ["a bad key in another tool", [healthy, badKey], "none", "delivered"],
    ["an invalid schema", [invalid], "none", "blocked"],
    ["an invalid schema in another tool", [healthy, invalid], "none", "delivered"],
    ["an invalid schema that the converter replaces", [healthy, invalid], "opaque", "altered"],
    ["a long name", [longName], "none", "blocked"],
    ["a long name in another tool", [healthy, longName], "none", "delivered"],
    ["a boolean property", [healthy, booleanProperty], "none", "delivered"],
    ["a boolean output property beside a root union", [rootUnion, booleanOutput], "none", "blocked"],
    ["a root union that the converter replaces", [rootUnion], "opaque", "altered"],
    ["null annotations", [healthy, nullAnnotations], "none", "blocked"],
  ])("keeps its verdict with %s", async (_, tools, converter, outcome) => {
    const catalog = JSON.stringify(tools.map((tool, index) => ({ name: `tool${index}`, ...tool })));
    const payloads = [{ tool: "tool0", text: '{"v":{"a":1}}' }];
    const state = { ...BLANK_CASE, catalog, converter, payloads };
    expect(await outcomeOf({ state, versions: RELEASED })).toBe(outcome);
  });

  it("opens with a catalog that cannot be read, and keeps another client", async () => {
    const clientOf = (state) => senderClient({ state: { ...BLANK_CASE, ...state }, versions: RELEASED });
    expect(await clientOf({ catalog: "{" })).toBe("claude-code@2.1.233");
    expect(await clientOf({ client: "codex" })).toBe("codex");
  });
});

describe("a case that holds its client's version", () => {
  it("keeps the verdict of a frozen one", async () => {
    const stored = restoreCase(readFileSync(new URL("./frozen/case-1-client.json", import.meta.url), "utf8"));
    expect(stored.state.clients).toEqual(["claude-code", "claude-code@2.1.233"]);
    expect(pin(await senderClient(stored))).toBe("claude-code@2.1.358");
    expect(await outcomeOf(stored)).toBe("altered");
  });

  it.each([
    ["claude-code", "2.1.300", "claude-code@2.1.300"],
    ["claude-code", versionOf("claude-code"), "claude-code"],
    ["claude-code", "99.0.0", "claude-code"],
    ["claude-code", "2.1", "claude-code"],
    ["claude-code@2.1.233", "2.1.233", "claude-code@2.1.233"],
    ["codex", "0.1.0", "codex"],
  ])("opens %s, made with %s, as %s", async (client, version, opened) => {
    const stored = { state: { ...BLANK_CASE, client }, versions: { ...RELEASED, client: version } };
    expect(await senderClient(stored)).toBe(opened);
  });
});
