import { describe, expect, it } from "vitest";
import * as z from "zod";
import { readCatalog } from "../catalog/read.ts";
import { none } from "../hosts/converters/none.ts";
import { releaseOf } from "../report/review-report.ts";
import { review } from "./review.ts";
import { inlineRunner } from "./tasks.ts";

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const text = { type: "string" };
const taking = (properties, more = {}) => ({ name: "edit", inputSchema: object(properties, more) });
const giving = (properties, more = {}) => ({ ...taking({}), outputSchema: object(properties, more) });
const withTasks = (taskSupport) => ({ ...taking({}), extras: { execution: { taskSupport } } });
const deep = (schema) => ({ list: { type: "array", items: { anyOf: [schema, { type: "null" }] } } });

function run(before, after, clients = ["spec"], runner = inlineRunner) {
  const side = (tools) => ({ catalog: { tools: [tools].flat(), problems: [] }, setup: { converter: none } });
  return review(runner, { before: side(before), after: side(after), clients });
}

it("does not change a tool, when a new one shows which library made both", async () => {
  const python = { ...taking({ q: { anyOf: [text, { type: "null" }], default: null } }), name: "find" };
  const read = (...tools) => readCatalog(JSON.stringify({ tools })).tools;
  const { tools } = await run(read(taking({})), read(taking({}), python));
  expect(tools.map(({ status }) => status)).toEqual(["same", "added"]);
});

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
      "`a` no longer accepts `null`",
      { a: null },
      taking({ a: { type: ["string", "null"] } }),
      taking({ a: text }),
    ],
    [
      "review/call-broken",
      "`a` no longer accepts",
      { a: expect.stringMatching(/\d/) },
      taking({ a: { ...text, pattern: "^[a-z0-9]+$" } }),
      taking({ a: { ...text, pattern: "^[a-z]+$" } }),
    ],
    [
      "review/call-broken",
      "`op.size` no longer accepts `10`",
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
    [
      "review/call-broken",
      "it must have the format `uri`",
      { list: [{ a: "example" }] },
      taking(deep(object({ a: text }))),
      taking(deep(object({ a: { ...text, format: "uri" } }))),
    ],
    [
      "review/call-broken",
      "it must have the format `date-time`",
      { a: expect.stringMatching(/^[\d-]+$/) },
      taking({ a: { ...text, format: "date" } }),
      taking({ a: { ...text, format: "date-time" } }),
    ],
    [
      "review/call-broken",
      "it must match",
      { a: expect.stringContaining("@") },
      taking({ a: { ...text, format: "email" } }),
      taking({ a: { ...text, format: "email", pattern: "@corp[.]test$" } }),
    ],
    [
      "review/call-broken",
      "no longer accepts a string of 50001 characters",
      null,
      taking({ a: { ...text, maxLength: 100_000 } }),
      taking({ a: { ...text, maxLength: 50_000 } }),
    ],
    [
      "review/call-broken",
      "no longer accepts an array of 10001 items",
      null,
      taking({ a: { type: "array", items: text } }),
      taking({ a: { type: "array", items: text, maxItems: 10_000 } }),
    ],
    [
      "review/argument-removed",
      "`a` is no longer a map",
      null,
      taking({ a: { type: "object", additionalProperties: text } }),
      taking({ a: object({ x: text }) }),
    ],
    [
      "review/argument-removed",
      "the server may drop them",
      null,
      taking({ a: object({ x: text }, { additionalProperties: {} }) }),
      taking({ a: object({ x: text }) }),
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
    ["review/call-broken", "a call that is not a task", null, withTasks("optional"), withTasks("required")],
    ["review/call-broken", "a call as a task", null, withTasks("optional"), taking({})],
    ["catalog/duplicate-name", "2 tools are named", null, taking({}), [taking({}), taking({})]],
  ])("is one %s: %s", async (rule, words, witness, before, after) => {
    const result = await run(before, after);
    expect(result.findings.map((each) => [each.rule, each.message, each.witness])).toEqual([
      [rule, expect.stringContaining(words), witness],
    ]);
    expect(releaseOf(result)).toBe("major");
  });

  it("includes a client that no longer accepts the tool", async () => {
    const result = await run(taking({}), taking({ a: { type: "array" } }), ["openai"]);
    expect(result.tools[0].broke).toMatchObject([
      { finding: { client: "openai" }, before: "delivered", after: "blocked" },
    ]);
    expect(releaseOf(result)).toBe("major");
  });
});

it.each([
  ["email", z.email()],
  ["uuid", z.uuid()],
  ["date", z.iso.date()],
  ["date-time", z.iso.datetime()],
])("the format %s breaks nobody by gaining or losing zod 4's pattern for it", async (format, schema) => {
  const bare = taking({ a: { ...text, format } });
  const spelled = taking({ a: { ...text, format, pattern: z.toJSONSchema(schema).pattern } });
  expect([releaseOf(await run(bare, spelled)), releaseOf(await run(spelled, bare))]).toEqual([
    "patch",
    "patch",
  ]);
});

it("counts a lost tool as fixed though its old call is now rejected for another reason", async () => {
  const before = taking({ a: text, at: { type: "array" } }, { required: ["a"] });
  const after = taking(
    { b: text, at: { type: "array", items: text } },
    { required: ["b"], additionalProperties: false },
  );
  expect((await run(before, after, ["openai"])).fixed).toContainEqual(
    expect.objectContaining({ client: "openai" }),
  );
});

it.each([
  ["patch", "2031-03-04T09:15:19.460Z", "2031-03-05T10:01:24.623Z"],
  ["patch", "564444f1-4b1d-407c-b215-baa42da7ff28", "fd4cf07d-a379-431b-b543-422898f3f8c4"],
  ["patch", 1930382119460, 1930471284623],
  ["major", "2030-01-01T00:00:00.000Z", "2031-01-01T00:00:00.000Z"],
  ["major", 1000000000000, 2000000000000],
])("a release is %s when a default goes from %j to %j", async (release, ...defaults) => {
  const [before, after] = defaults.map((value) => taking({ a: { type: typeof value, default: value } }));
  expect(releaseOf(await run(before, after))).toBe(release);
});

it("a new format breaks nobody when it is unknown, or when another branch accepts the string", async () => {
  const open = object({ a: text });
  const linked = object({ a: { ...text, format: "uri" } });
  for (const after of [object({ a: { ...text, format: "markdown" } }), { anyOf: [linked, open] }]) {
    expect(releaseOf(await run(taking({ op: open }), taking({ op: after })))).toBe("patch");
  }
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
  ["minor", withTasks("required"), withTasks("optional")],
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

const deprecated = { ...text, deprecated: true };

it.each([
  ["`a` is", taking({ a: text }), taking({ a: deprecated })],
  ["`list[0]` is", taking(deep(text)), taking(deep(deprecated))],
  ["`a` of the result is", giving({ a: text }), giving({ a: deprecated })],
  ["The top level is", taking({}), taking({}, { deprecated: true })],
  ["The tool is", taking({}), { ...taking({}), extras: { deprecated: true } }],
  ["The tool is", taking({}), { ...taking({}), extras: { _meta: { deprecated: true } } }],
])("says: %s now deprecated, or no longer", async (start, plain, marked) => {
  const [added, removed] = [await run(plain, marked), await run(marked, plain)];
  expect([releaseOf(added), added.harmless[0].message]).toEqual(["minor", `${start} now deprecated.`]);
  expect([releaseOf(removed), removed.harmless[0].message]).toEqual([
    "patch",
    `${start} no longer deprecated.`,
  ]);
});

it("does not call an argument deprecated for one of its branches", async () => {
  const [before, after] = [text, deprecated].map((each) => taking({ a: { anyOf: [each, object({})] } }));
  expect((await run(before, after)).harmless).toMatchObject([{ message: "`a` is now partly deprecated." }]);
});

describe("a problem", () => {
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

  it("is not new when only its severity rises, and its call has the same outcome", async () => {
    const nullable = { anyOf: [text, { type: "null" }] };
    const result = await run(taking({ a: { ...nullable, default: null } }), taking({ a: nullable }), [
      "vscode",
    ]);
    expect([result.findings, releaseOf(result)]).toEqual([[], "patch"]);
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

  it("among many of the same rule is found as the only new one", async () => {
    const many = (from, to) =>
      taking(Object.fromEntries(Array.from({ length: to - from }, (_, index) => [`p${from + index}`, list])));
    const { findings, fixed } = await run(many(1, 60), many(0, 60), ["openai"]);
    expect([rulesOf(findings), fixed]).toEqual([[expect.stringMatching(/ \/properties\/p0$/)], []]);
  });
});

it("makes the release unknown when a change is undecided", async () => {
  const [before, after] = ["^(a+)b\\1$", "^(a+)[b]\\1$"].map((pattern) =>
    taking({ a: { ...text, pattern } }),
  );
  expect(releaseOf(await run(before, after))).toBe("unknown");
});

it.each([["before"], ["after"], ["before", "after"]])(
  "makes the release unknown when a page is missing %s",
  async (...cut) => {
    const side = (name) => ({
      catalog: readCatalog(
        JSON.stringify({ tools: [taking({})], nextCursor: cut.includes(name) ? "2" : undefined }),
      ),
      setup: { converter: none },
    });
    const result = await review(inlineRunner, { before: side("before"), after: side("after"), clients: [] });
    expect([result.findings.length, releaseOf(result)]).toEqual([1, "unknown"]);
  },
);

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

describe("a row's call shows its own change alone", () => {
  const release = (id, limit, more) =>
    taking({ [id]: text, limit: { type: "integer", ...limit } }, { required: [id], ...more });
  const rowOf = async (limit, more) => {
    const { findings } = await run(release("id", { default: 1 }, more), release("noteId", limit, more));
    return findings.find(({ pointer }) => pointer === "/properties/limit");
  };

  it("beside a rename", async () => {
    expect(await rowOf({ default: 2 })).toMatchObject({ row: { before: "delivered", after: "delivered" } });
    const narrowed = await rowOf({ default: 1, maximum: 5 });
    expect(narrowed).toMatchObject({ witness: { noteId: expect.any(String) }, row: { after: "rejected" } });
  });

  it("or there is none, if no call works in both releases", async () => {
    expect(await rowOf({ default: 2 }, { additionalProperties: false })).toMatchObject({ witness: null });
  });
});
