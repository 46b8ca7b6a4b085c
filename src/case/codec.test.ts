import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_CATALOG_BYTES } from "../engine/catalog/limits.ts";
import { BLANK_CASE, isStoredCase } from "./case.ts";
import { checksum, decodeCase, encodeCase } from "./codec.ts";
import { lengthWarning } from "./length.ts";
import { restoreCase, storeCase } from "./stored.ts";

const RUNS = { seed: 31_415, numRuns: 300 };
const versions = { wiretype: "0.1.0", zod: "4.6.7", sdk: "2.6.0" };
const frozen = (name) => readFileSync(new URL(`./frozen/${name}`, import.meta.url), "utf8");
const link = frozen("link-1.txt").trim();
const stored = (state) => JSON.stringify({ $wiretypeCase: 1, versions, state });

/** A link with a valid header around any bytes. */
function wrap(body) {
  const header = Buffer.alloc(8);
  header.writeUInt32BE(body.length);
  header.writeUInt32BE(checksum(body), 4);
  return `v1.${Buffer.concat([header, body]).toString("base64url")}`;
}

/** The messages that a user may get. Any other error fails the test. */
const MESSAGES = {
  "cut-off": /^This link is cut off;/,
  corrupt: /^This (link is corrupt:|case is damaged|is not a Wiretype case|case has an invalid value)/,
  "not-a-link": /^This is not a Wiretype link:/,
  "newer-version": /^This was made by a newer Wiretype/,
  "too-large": /^This link holds more than the limit/,
};

const outcomeOf = (text) =>
  decodeCase(text).then(
    () => "opened",
    (error) =>
      Object.keys(MESSAGES).find((kind) => MESSAGES[kind].test(error.message)) ?? Promise.reject(error),
  );

// Links in old bug reports depend on these. Never change a frozen file or an expectation here.
describe("format 1", () => {
  it("opens the findings view as the summary", () => {
    expect(restoreCase(stored({ view: "findings" })).state).toEqual({ ...BLANK_CASE, view: "summary" });
  });

  const state = {
    catalog: '{"name":"note","inputSchema":{"type":"object","title":"café 😀"}}',
    catalogName: "notes.json",
    tool: "note",
    occurrence: 1,
    converter: "own",
    sdk: 2,
    danglingRefs: "any",
    oneOf: "any",
    client: "codex",
    clients: ["codex", "cursor"],
    serverName: "notes",
    payloads: [{ tool: "note", text: "{" }],
    samples: [{ tool: "note", name: "empty", payload: "{}" }],
    view: "tree",
    stages: ["published", "model"],
    review: { kind: "catalog", catalog: "[]", name: "old.json", relation: "earlier" },
    code: { own: "export default () => z.any()" },
  };

  it("opens a frozen link and a frozen case file", async () => {
    expect(await decodeCase(link)).toMatchObject({ state, versions });
    expect(isStoredCase(frozen("case-1.json"))).toBe(true);
    expect(restoreCase(frozen("case-1.json"))).toMatchObject({ state, versions });
  });

  it("opens a frozen case with a result and an error", () => {
    expect(restoreCase(frozen("case-1-result.json")).state).toMatchObject({
      tool: "weigh",
      direction: "output",
      results: [{ tool: "weigh", text: '{"structuredContent":{"grams":"12"},"content":[]}' }],
      samples: [{ tool: "weigh", direction: "output", name: "Empty", payload: '{"content":[]}' }],
      error: "Structured content does not match the tool's output schema",
      view: "explain",
    });
    expect(restoreCase(stored({})).state).toMatchObject({ direction: "input", results: [], error: "" });
  });

  it("gives each absent field its fixed meaning", () => {
    expect(restoreCase(stored({})).state).toMatchObject({
      catalog: "",
      catalogName: "",
      tool: null,
      occurrence: 0,
      converter: "none",
      sdk: 1,
      danglingRefs: "error",
      oneOf: "exact",
      client: "claude-code",
      clients: [
        "spec",
        "claude-code",
        "anthropic",
        "openai",
        "codex",
        "gemini-cli",
        "vscode",
        "opencode",
        "opencode-google",
        "opencode-openai",
        "cursor",
      ],
      serverName: "server",
      payloads: [],
      samples: [],
      view: "schema",
      stages: null,
      review: null,
      code: {},
    });
    expect(storeCase(BLANK_CASE, versions)).toBe(stored({}));
  });

  it("drops fields that it does not know, and names one that is invalid", () => {
    expect(restoreCase(stored({ later: 1 })).state).toEqual(BLANK_CASE);
    expect(() => restoreCase(stored({ clients: ["spec", "later"] }))).toThrow(/`clients\[1\]`.*newer/);
    expect(() => restoreCase('{"$wiretypeCase":2}')).toThrow(/newer Wiretype/);
    expect(isStoredCase('{"tools":[]}')).toBe(false);
  });
});

describe("opening a link", () => {
  const start = link.indexOf("#") + 1;

  it("accepts line breaks inside it and punctuation after it", async () => {
    for (const text of [
      link.slice(start),
      link.slice(start - 1),
      `${link}).`,
      link.replace(/.{70}/g, "$&\r\n"),
    ])
      expect(await outcomeOf(text)).toBe("opened");
  });

  it("detects a link cut off at any position", async () => {
    for (let end = start + 1; end < link.length; end++)
      expect(await outcomeOf(link.slice(0, end))).toBe("cut-off");
  });

  it("detects a link with any one character changed", async () => {
    // The last character may hold bits that no byte uses.
    for (let at = start + 3; at < link.length - 1; at++) {
      expect(await outcomeOf(link.slice(0, at) + (link[at] === "A" ? "B" : "A") + link.slice(at + 1))).toBe(
        "corrupt",
      );
    }
  });

  it("detects a newer link, and text that is no link", async () => {
    expect(await outcomeOf("#v2.anything")).toBe("newer-version");
    expect(await outcomeOf("#section")).toBe("not-a-link");
  });

  it("inflates 32 MB, and no byte more", async () => {
    const padded = (size) => wrap(deflateRawSync(stored({}).padEnd(size), { level: 1 }));
    expect(await outcomeOf(padded(MAX_CATALOG_BYTES))).toBe("opened");
    expect(await outcomeOf(padded(MAX_CATALOG_BYTES + 1))).toBe("too-large");
    await expect(
      encodeCase({ ...BLANK_CASE, catalog: " ".repeat(MAX_CATALOG_BYTES) }, versions),
    ).rejects.toThrow("larger than the 32 MB that a link can hold");
  });

  it("gives back any text that went in", async () => {
    const text = fc.oneof(fc.string({ unit: "binary" }), fc.constant("\uD800"));
    const property = fc.asyncProperty(text, text, text, async (catalog, tool, own) => {
      const state = { ...BLANK_CASE, catalog, tool, payloads: [{ tool, text: catalog }], code: { own } };
      const fragment = await encodeCase(state, versions);
      expect(fragment).toMatch(/^v1\.[\w-]+$/);
      expect(await decodeCase(fragment)).toEqual({ state, versions });
    });
    await fc.assert(property, RUNS);
  });

  it("gives a case or a message for the user, for anything", async () => {
    const states = fc.dictionary(fc.constantFrom(...Object.keys(BLANK_CASE)), fc.jsonValue(), { maxKeys: 2 });
    const links = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string().map((text) => `#v1.${text}`),
      fc.uint8Array().map(wrap),
      fc.oneof(fc.json(), states.map(stored)).map((text) => wrap(deflateRawSync(text))),
    );
    await fc.assert(
      fc.asyncProperty(links, async (text) => typeof (await outcomeOf(text)) === "string"),
      { ...RUNS, numRuns: 1000 },
    );
  });
});

it("warns of a link too long for GitHub or for a browser", () => {
  expect(lengthWarning("x".repeat(65_536))).toBeNull();
  expect(lengthWarning("x".repeat(65_537))).toMatch(/GitHub comment.*file/);
  expect(lengthWarning("x".repeat(2_097_152))).toMatch(/GitHub comment/);
  expect(lengthWarning("x".repeat(2_097_153))).toMatch(/browser.*file/);
});
