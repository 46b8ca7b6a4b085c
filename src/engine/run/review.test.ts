import { describe, expect, it } from "vitest";
import { releaseOf } from "../findings/review/release.ts";
import { none } from "../hosts/converters/none.ts";
import { review } from "./review.ts";
import { inlineRunner } from "./tasks.ts";

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const text = { type: "string" };
const taking = (properties, more = {}) => ({ name: "edit", inputSchema: object(properties, more) });
const giving = (properties, more = {}) => ({ ...taking({}), outputSchema: object(properties, more) });
const deep = (schema) => ({ list: { type: "array", items: { anyOf: [schema, { type: "null" }] } } });

function run(before, after, clients = ["spec"], runner = inlineRunner) {
  const side = (tools) => ({ catalog: { tools: [tools].flat(), problems: [] }, setup: { converter: none } });
  return review(runner, { before: side(before), after: side(after), clients });
}

describe("a change that breaks callers", () => {
  const branches = (edit) =>
    Array.from({ length: 200 }, (_, index) =>
      object(
        { kind: { const: `k${index}` }, size: { type: "integer", ...(index === 150 && edit) } },
        { required: ["kind"] },
      ),
    );

  it.each([
    [
      "review/argument-removed",
      "`list[0].b` is gone",
      { list: [{ b: "example" }] },
      taking(deep(object({ a: text, b: text }))),
      taking(deep(object({ a: text }))),
    ],
    [
      "review/argument-removed",
      "`q` seems renamed to `query`",
      { q: "example" },
      taking({ q: text }),
      taking({ query: text }),
    ],
    [
      "review/call-broken",
      "`q` seems renamed to `query`",
      { q: "example" },
      taking({ q: text }, { required: ["q"] }),
      taking({ query: text }, { required: ["query"] }),
    ],
    [
      "review/call-broken",
      "`list[0].b` is new and required",
      { list: [{}] },
      taking(deep(object({ a: text }))),
      taking(deep(object({ a: text, b: text }, { required: ["b"] }))),
    ],
    [
      "review/call-broken",
      "`a` no longer takes `null`",
      { a: null },
      taking({ a: { type: ["string", "null"] } }),
      taking({ a: text }),
    ],
    [
      "review/call-broken",
      "`a` no longer takes",
      { a: expect.stringMatching(/\d/) },
      taking({ a: { ...text, pattern: "^[a-z0-9]+$" } }),
      taking({ a: { ...text, pattern: "^[a-z]+$" } }),
    ],
    [
      "review/call-broken",
      "`op.size` no longer takes `10`",
      { op: { kind: "k150", size: 10 } },
      taking({ op: { oneOf: branches({}) } }),
      taking({ op: { oneOf: branches({ maximum: 9 }) } }),
    ],
    [
      "review/default-changed",
      '`a` now defaults to `"y"`',
      {},
      taking({ a: { ...text, default: "x" } }),
      taking({ a: { ...text, default: "y" } }),
    ],
    ["review/result-field-lost", "`id` is gone", {}, giving({ id: text }, { required: ["id"] }), giving({})],
    [
      "review/result-field-lost",
      "`id` may now be missing",
      {},
      giving({ id: text }, { required: ["id"] }),
      giving({ id: text }),
    ],
    [
      "review/result-widened",
      '`state` may now be `"b"`',
      { state: "b" },
      giving({ state: { enum: ["a"] } }),
      giving({ state: { enum: ["a", "b"] } }),
    ],
    ["review/output-schema-dropped", "output schema is gone", null, giving({}), taking({})],
    [
      "review/hint-lost",
      "`readOnlyHint`",
      null,
      { ...taking({}), extras: { annotations: { readOnlyHint: true } } },
      taking({}),
    ],
    ["catalog/duplicate-name", "2 tools are named", null, taking({}), [taking({}), taking({})]],
  ])("is one %s: %s", async (rule, words, witness, before, after) => {
    const result = await run(before, after);
    expect(result.findings.map((each) => [each.rule, each.message, each.witness])).toEqual([
      [rule, expect.stringContaining(words), witness],
    ]);
    expect(releaseOf(result)).toBe("major");
  });

  it("includes a route that no longer takes the tool", async () => {
    const result = await run(taking({}), taking({ a: { type: "array" } }), ["openai"]);
    expect(result.tools[0].broke).toMatchObject([
      { finding: { client: "openai" }, before: "delivered", after: "blocked" },
    ]);
    expect(releaseOf(result)).toBe("major");
  });
});

it.each([
  ["minor", taking({ a: text }), taking({ a: text, b: { type: "integer" } })],
  ["minor", taking({ a: text }, { required: ["a"] }), taking({ a: { type: ["string", "null"] } })],
  [
    "minor",
    giving({ a: text }, { additionalProperties: false }),
    giving({ a: text, b: text }, { additionalProperties: false }),
  ],
  [
    "minor",
    taking({ a: text }, { additionalProperties: true }),
    taking({ a: text, b: { type: "boolean" } }, { additionalProperties: true }),
  ],
  ["minor", taking({}), [taking({}), { ...taking({}), name: "other" }]],
  ["patch", taking({ a: text }), taking({ a: { ...text, description: "New." } })],
  ["patch", taking({ a: text }), taking({ a: { $ref: "#/$defs/a" } }, { $defs: { a: text } })],
  [null, taking({ a: text, b: text }), taking({ b: text, a: text })],
])("calls a harmless change %s, and lists it apart", async (release, before, after) => {
  const result = await run(before, after);
  expect([result.findings, releaseOf(result), result.harmless.length > 0]).toEqual([
    [],
    release,
    release !== null,
  ]);
});

describe("a fault", () => {
  const list = { type: "array" };
  const rulesOf = (findings) => findings.map(({ rule, pointer }) => `${rule} ${pointer}`);

  it("that moves into a union is neither fixed nor new", async () => {
    const result = await run(taking({ a: list }), taking({ a: { anyOf: [list, { type: "null" }] } }), [
      "openai",
    ]);
    expect([result.fixed, result.findings]).toEqual([[], []]);
    expect(
      (await run(taking({ a: list }), taking({ a: { ...list, items: {} } }), ["openai"])).fixed,
    ).not.toEqual([]);
  });

  it("breaks callers at an argument that they had, and not at a new one", async () => {
    const dangling = { $ref: "#/$defs/gone" };
    const reviews = [
      await run(taking({ a: text }), taking({ a: dangling })),
      await run(taking({}), taking({ a: dangling })),
    ];
    expect(reviews.map(({ findings }) => findings[0].rule)).toEqual([
      "source/dangling-ref",
      "source/dangling-ref",
    ]);
    expect(reviews.map(releaseOf)).toEqual(["major", "minor"]);
  });

  it("past the cap on one rule's findings is still told apart", async () => {
    const many = (from, to) =>
      taking(Object.fromEntries(Array.from({ length: to - from }, (_, index) => [`p${from + index}`, list])));
    const { findings, fixed } = await run(many(1, 60), many(0, 60), ["openai"]);
    expect([rulesOf(findings), fixed]).toEqual([[expect.stringMatching(/ \/properties\/p0$/)], []]);
  });
});

it("makes an error of a tool that could not be reviewed", async () => {
  const failing = {
    width: 1,
    run: (task, params) =>
      task === "reviewTool" ? Promise.reject(new Error("Out of time.")) : inlineRunner.run(task, params),
  };
  const result = await run(taking({}), taking({ a: text }), ["spec"], failing);
  expect(result.findings).toMatchObject([{ rule: "analysis/stopped", severity: "error", tool: "edit" }]);
  expect(releaseOf(result)).toBe("unknown");
});
