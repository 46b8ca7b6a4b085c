import { describe, expect, it } from "vitest";
import { readCatalog } from "../catalog/read.ts";
import { catalogText } from "../catalog/write.ts";
import { callText } from "../formats/call-text.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { stringifyExact } from "../json/digits.ts";
import { digitsIn } from "../json/parse.ts";
import { simulate } from "../run/library.ts";
import { emit } from "../run/testing/emit.ts";
import { runCall } from "./call.ts";
import { prepareTool } from "./prepare.ts";

const ID = "812345678901234567";
const catalogOf = (id) =>
  readCatalog(`{"name":"t","inputSchema":{"type":"object","properties":{"id":${id}}}}`);

async function call(schema, id, client, converter = "none") {
  const prepared = await prepareTool(catalogOf(schema).tools[0], getConverter(converter), {});
  const args = `{"id":${id}}`;
  const result = await runCall(prepared, client, JSON.parse(args), undefined, digitsIn(args) ?? {});
  const text = (step) => result[step] && stringifyExact(result[step], result.digits?.[step]);
  return { ...result, steps: ["intended", "sent", "received"].map(text) };
}

it("gives no verdict on `multipleOf` for a number that rounding would make even", async () => {
  expect(await call('{"type":"integer","multipleOf":2}', "9007199254740993", "spec")).toMatchObject({
    intendedValid: null,
    message: expect.stringContaining("multipleOf"),
  });
});

describe("a number beyond 2^53 in a call", () => {
  const [exact, rounded] = [`{"id":${ID}}`, '{"id":812345678901234600}'];

  it.each([
    [
      "claude-code",
      "none",
      "altered",
      [exact, rounded, rounded],
      /^Claude Code .*JavaScript.*812345678901234600.*string/,
    ],
    ["spec", "faithful", "altered", [exact, exact, rounded], /^The server .*JavaScript.*string/],
    ["codex", "none", "delivered", [exact, exact, exact], /exactly.*JavaScript/],
  ])("through %s to %s is %s", async (client, converter, outcome, steps, message) => {
    expect(await call('{"type":"integer"}', ID, client, converter)).toMatchObject({
      outcome,
      steps,
      message: expect.stringMatching(message),
    });
  });

  it.each(["9007199254740992", "812345678901234600", "1e21", "1.5", "0.12345678901234567890"])(
    "is not rounded if it is %s",
    async (id) => {
      expect((await call('{"type":"number"}', id, "claude-code")).outcome).toBe("delivered");
    },
  );

  it.each([
    ['{"type":"integer","maximum":9223372036854775807}', "9223372036854775807", true],
    ['{"type":"integer","maximum":9223372036854775807}', "9223372036854775808", false],
    ['{"type":"integer","exclusiveMinimum":-9223372036854775808}', "-9223372036854775807", true],
    ['{"type":"integer","enum":[9007199254740993]}', "9007199254740992", false],
  ])("is validated against %s by its exact digits: %s", async (schema, id, valid) => {
    expect(await call(schema, id, "spec")).toMatchObject({
      intendedValid: valid,
      outcome: valid ? "delivered" : "rejected",
    });
  });

  it("is given to the library as a bigint, and comes back as plain JSON", async () => {
    const args = { id: [BigInt(ID), 2n] };
    const result = await simulate(catalogOf('{"type":"array","items":{}}'), {
      tool: "t",
      client: "claude-code",
      args,
    });
    expect(result).toMatchObject({ outcome: "altered", changes: [{ path: ["id", 0], kind: "rounded" }] });
    expect(JSON.parse(JSON.stringify(result)).digits.intended).toEqual({ "/id/0": ID });
  });

  it("is rejected by the server once rounding takes it past a bound, which is named as written", async () => {
    const result = await call(
      '{"type":"integer","maximum":9223372036854775807}',
      "9223372036854775807",
      "claude-code",
    );
    expect(result).toMatchObject({ outcome: "rejected", intendedValid: true });
    expect(result.message).toMatch(/rounds.*rejects/);
    expect(result.rejection.text).toContain("9223372036854775807");
  });
});

describe("a number beyond 2^53 in a catalog", () => {
  it.each([
    ["JSON", `{"type":"object","properties":{"a/b":{"enum":[1,${ID}]}}}`],
    ["YAML", `type: object\nproperties:\n  a/b: {enum: [1, +${ID}]}\n`],
    ["Gemini's spelling", `{"name":"t","parameters":{"type":"OBJECT","any_of":[{"maximum":${ID}}]}}`],
  ])("keeps its digits from %s to the text of a link", (_, text) => {
    expect(catalogText(readCatalog(text).tools)).toContain(` ${ID}\n`);
  });

  it.each([
    [undefined, ID],
    ["anthropic", ID],
    ["claude-code", "812345678901234600"],
  ])("is emitted for %s as %s", async (client, shown) => {
    const { tools, digits } = await emit(catalogOf(`{"type":"integer","maximum":${ID}}`), { client });
    expect(stringifyExact({ tools }, digits)).toContain(`"maximum":${shown}}`);
  });
});

describe("a number beyond 2^53 in a result", () => {
  const structured = { content: [], structuredContent: { id: BigInt(ID) } };
  const follow = async (result, options) =>
    (await simulate(catalogOf("{}"), { tool: "t", result, ...options })).result;

  it.each([
    [{ client: "gemini-cli" }, "Gemini CLI"],
    [{ client: "opencode" }, "opencode"],
    [{ client: "spec", converter: "faithful" }, "the server"],
  ])("is said to reach the model rounded with %j", async (options, rounder) => {
    const verdict = await follow(structured, options);
    expect(verdict.message).toContain(
      `${rounder} runs on JavaScript, which rounds \`structuredContent.id\` from ${ID} to 812345678901234600`,
    );
    expect(callText(verdict, false, false)).toMatch(
      new RegExp(`returned .*${ID}.*\\n.*\\n.*\\n.*got .*812345678901234600`),
    );
  });

  it("keeps its digits where nothing runs on JavaScript", async () => {
    const verdict = await follow(structured, { client: "spec" });
    expect([verdict.advice, stringifyExact(verdict.given, verdict.digits.given)]).toEqual([
      null,
      expect.stringContaining(ID),
    ]);
  });

  it("is not reported where the model is given only the text", async () => {
    const both = { ...structured, content: [{ type: "text", text: ID }] };
    expect(await follow(both, { client: "langchain-openai" })).toMatchObject({ given: ID, advice: null });
  });
});
