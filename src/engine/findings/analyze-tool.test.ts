import { describe, expect, it } from "vitest";
import * as z from "zod";
import { capturedConverter } from "../hosts/converters/none.ts";
import { zodConverter } from "../hosts/converters/zod-converter.ts";
import { analyzeTool } from "./analyze-tool.ts";

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const requiring = (properties, more = {}) =>
  object(properties, { required: Object.keys(properties), ...more });
const text = { type: "string" };

async function findingsOf(inputSchema, options = {}, more = {}) {
  return (await analyzeTool({ name: "tool", inputSchema, ...more }, { clients: [], ...options })).findings;
}
const brief = (findings) =>
  findings.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`.trim());
const using = (input) => ({ converter: zodConverter("own", () => input) });

describe("faults of the source", () => {
  it("names the keys that were written outside `properties`", async () => {
    const [finding] = await findingsOf(object({ a: { parent: text, description: "A.", "x-ui": text } }));
    expect(finding.message).toContain("an object with `parent` under `properties`");
  });

  it.each([
    ["error source/dangling-ref /properties/a", { $ref: "#/$defs/gone" }],
    ["error source/unsatisfiable /properties/a", { oneOf: [text, text] }],
    ["error source/one-of-overlap /properties/a", { oneOf: [{ type: "integer" }, { type: "number" }, text] }],
    ["warning source/one-of-overlap /properties/a/oneOf/0", { oneOf: [{ oneOf: [text, text] }, text] }],
    ["warning source/unsatisfiable /properties/a", { type: "integer", minimum: 3, maximum: 2 }],
    ["warning source/unsatisfiable /properties/a", { type: "string", enum: [1] }],
    ["warning source/unsatisfiable /properties/a", { allOf: [text, { type: "integer" }] }],
    ["warning source/invalid-schema /properties/a", { type: "integer", minimum: 0, exclusiveMinimum: true }],
    ["warning source/invalid-pattern /properties/a", { type: "string", pattern: "(?P<id>a)" }],
    ["warning source/invalid-pattern /properties/a", { type: "object", patternProperties: { "(": text } }],
    ["warning source/required-undeclared /properties/a", object({ b: text }, { required: ["c"] })],
    ["warning source/invalid-default /properties/a", { type: "string", default: 1 }],
    ["info source/invalid-default /properties/a", { type: "string", default: null }],
    ["warning source/invalid-example /properties/a", { type: "array", items: text, examples: [["a"], [1]] }],
    ["warning source/untyped-property /properties/a", { description: "Anything." }],
    ["info source/untyped-property /properties/a/properties/b", object({ b: {} })],
    ["error analysis/no-sample /properties/a", { type: "array", items: text, minItems: 1e9 }],
  ])("finds %s in %j", async (expected, a) => {
    expect(brief(await findingsOf(object({ a })))).toEqual([expected]);
  });

  it.each([
    ["source/unsatisfiable", requiring({ a: { allOf: [text, { type: "integer" }] } })],
    ["source/unsatisfiable", requiring({ a: requiring({ b: { type: "integer", minimum: 3, maximum: 2 } }) })],
    ["analysis/no-sample", object({}, { required: ["a"], additionalProperties: false })],
  ])("gives a tool that has no valid call the error %s", async (rule, schema) => {
    expect((await findingsOf(schema)).filter(({ severity }) => severity === "error")).toMatchObject([
      { rule },
    ]);
  });

  it.each([
    { oneOf: [requiring({ kind: { const: "a" } }), requiring({ kind: { const: "b" } })] },
    object({ b: text, c: text }, { oneOf: [{ required: ["b"] }, { required: ["c"] }] }),
    { type: "object", additionalProperties: text, required: ["b"] },
    { type: ["string", "null"], default: null },
    object({ child: { $ref: "#/properties/a" }, never: false }),
  ])("finds nothing in %j", async (a) => {
    expect(await findingsOf(object({ a }))).toEqual([]);
  });

  it("takes a witness's value from a documented call", async () => {
    const schema = object({ at: { $ref: "#/$defs/Place" }, note: text });
    const [finding] = await findingsOf(schema, {}, { description: 'Try {"at": {"page": 2}, "note": "x"}.' });
    expect(finding?.witness).toEqual({ at: { page: 2 } });
  });

  it("reports a documented call that the schema rejects", async () => {
    const [finding] = await findingsOf(object({ a: text }), {}, { description: 'Try {"a": 1}.' });
    expect(finding).toMatchObject({
      rule: "source/documented-call-refused",
      severity: "error",
      witness: { a: 1 },
      outcome: "rejected",
    });
  });

  it("checks the output schema, where nothing has a witness", async () => {
    const findings = await findingsOf(object({}), {}, { outputSchema: object({ a: { $ref: "#/gone" } }) });
    expect(findings).toMatchObject([
      {
        rule: "source/dangling-ref",
        schema: "output",
        severity: "warning",
        harm: "result-refused",
        witness: null,
      },
    ]);
  });

  it.each(["allOf", "anyOf", "oneOf", "properties"])(
    "ends with a message on $refs that double in %s",
    async (keyword) => {
      const level = (next) =>
        keyword === "properties" ? requiring({ a: next, b: next }) : { [keyword]: [next, { ...next }] };
      const $defs = Object.fromEntries(
        Array.from({ length: 40 }, (_, i) => [i, i < 39 ? level({ $ref: `#/$defs/${i + 1}` }) : text]),
      );
      const findings = await findingsOf(requiring({ a: { $ref: "#/$defs/0" } }, { $defs }), {
        clients: undefined,
      });
      expect(brief(findings)).toContain("warning source/ref-explosion");
    },
    60_000,
  );

  it.each([
    { type: "array", minItems: 3000, uniqueItems: true, items: { type: "integer" } },
    { type: "array", minItems: 4000, items: { type: "string", minLength: 4000 } },
    { type: "string", pattern: "^((a{1000}){1000}){1000}$" },
  ])("says so when no call can be built for %j", async (a) => {
    expect(brief(await findingsOf(requiring({ a })))).toEqual(["error analysis/no-sample /properties/a"]);
  });

  it("ends with a message on a $ref cycle", async () => {
    const schema = requiring(
      { a: { $ref: "#/$defs/a" } },
      { $defs: { a: { allOf: [{ $ref: "#/$defs/a" }] } } },
    );
    expect(brief(await findingsOf(schema, { clients: undefined }))).toContain(
      "warning source/circular-ref /properties/a",
    );
  });
});

describe("faults of the conversion", () => {
  it("proves a rejected branch with the smallest call, once for all clients", async () => {
    const content = { oneOf: [object({ text }), { type: "array", items: object({ text }) }] };
    const schema = object({ action: { enum: ["add"] }, note: text, content }, { required: ["action"] });
    const findings = await findingsOf(schema, { converter: "loose-object", clients: undefined });
    expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
      {
        rule: "conversion/valid-call-rejected",
        pointer: "/properties/content",
        client: null,
        outcome: "rejected",
      },
    ]);
    expect(findings[0]?.witness).toEqual({ action: "add", content: [{}] });
  });

  it("blames a converter for the call that was meant, unless it only keeps the source's fault", async () => {
    const schema = object({ a: { oneOf: [text, text] } });
    const rejected = "error conversion/valid-call-rejected /properties/a";
    expect(brief(await findingsOf(schema, { converter: "loose-object" }))).toContain(rejected);
    expect(brief(await findingsOf(schema, { converter: "faithful" }))).not.toContain(rejected);
  });

  it.each([
    [
      "error conversion/keys-stripped /properties/a",
      { type: "object", additionalProperties: text },
      z.object({}),
    ],
    [
      "error conversion/keys-stripped /properties/a/properties/c",
      object({ b: text, c: text }),
      z.object({ b: z.string() }),
    ],
    ["error conversion/valid-call-rejected /properties/a", { type: ["string", "null"] }, z.string()],
    [
      "error conversion/valid-call-rejected /properties/a",
      { type: "string", format: "date-time" },
      z.iso.datetime(),
    ],
    ["error conversion/valid-call-rejected /properties/a", { type: "number" }, z.int()],
    [
      "error conversion/valid-call-rejected /properties/a",
      text,
      z.string().refine((value) => value.length > 50),
    ],
    [
      "error conversion/valid-call-altered /properties/a",
      text,
      z.string().transform((value) => value.length),
    ],
    ["warning conversion/invalid-call-accepted /properties/a", { type: "integer" }, z.number()],
    ["warning conversion/type-lost /properties/a", object({ b: text }), z.unknown()],
    ["warning conversion/structure-erased /properties/a", requiring({ b: text }), z.looseObject({})],
    ["error conversion/failed", text, z.custom()],
  ])("finds %s for %j", async (expected, a, converted) => {
    expect(brief(await findingsOf(requiring({ a }), using({ a: converted })))).toContain(expected);
  });

  it("only warns of a strict object, which rejects no call that a model would write", async () => {
    const findings = await findingsOf(requiring({ a: text }), using(z.strictObject({ a: z.string() })));
    expect(findings[0]).toMatchObject({ rule: "conversion/valid-call-rejected", severity: "warning" });
    expect(findings[0]?.witness).toEqual({ a: "example", extraKey: "example" });
  });

  it("takes no text that breaks a format for a valid call", async () => {
    const findings = await findingsOf(
      requiring({ a: { type: "string", format: "email" } }),
      using({ a: z.email() }),
    );
    expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  it("tries every branch, also below a branch, where no published schema gives cause", async () => {
    const a = { anyOf: [requiring({ b: { type: ["string", "null"] } }), { type: "null" }] };
    const b = z
      .string()
      .nullable()
      .refine((value) => value !== null);
    const [finding] = await findingsOf(requiring({ a }), using({ a: z.looseObject({ b }).nullable() }));
    expect(finding).toMatchObject({
      pointer: "/properties/a/anyOf/0/properties/b",
      witness: { a: { b: null } },
    });
  });

  it("finds a dropped limit behind zod's safe-integer bounds", async () => {
    const schema = object({ a: { type: "integer", maximum: 10 } });
    const findings = await findingsOf(schema, using(z.looseObject({ a: z.int().optional() })));
    expect(findings).toMatchObject([{ rule: "conversion/invalid-call-accepted", witness: { a: 11 } }]);
  });

  it("finds a limit that the converter added", async () => {
    const [finding] = await findingsOf(
      requiring({ a: { type: "number" } }),
      using({ a: z.number().max(99) }),
    );
    expect(finding).toMatchObject({ severity: "error", witness: { a: 100 }, outcome: "rejected" });
  });

  it("finds an optional key that became required", async () => {
    const [finding] = await findingsOf(object({ a: text }), using({ a: z.string() }));
    expect(finding).toMatchObject({ rule: "conversion/valid-call-rejected", pointer: "/properties/a" });
    expect(finding?.witness).toEqual({});
  });

  it("shrinks a witness that needs two arguments at once", async () => {
    const input = z
      .looseObject({ a: z.string(), b: z.string(), c: z.string() })
      .partial()
      .refine(({ a, c }) => !(a && c));
    const [finding] = await findingsOf(object({ a: text, b: text, c: text }), using(input));
    expect(finding?.witness).toEqual({ a: "example", c: "example" });
  });

  it("only notes a declared default and a stripped undeclared key", async () => {
    const findings = await findingsOf(
      object({ a: { type: "number", default: 2 } }),
      using({ a: z.number().default(2) }),
    );
    expect(brief(findings)).toEqual([
      "info conversion/default-filled /properties/a",
      "info conversion/undeclared-key-stripped",
    ]);
  });

  it("finds a root union that SDK 1.x publishes as an empty object", async () => {
    const union = z.discriminatedUnion("op", [
      z.object({ op: z.literal("open") }),
      z.object({ op: z.literal("lock") }),
    ]);
    const findings = await findingsOf(z.toJSONSchema(union, { io: "input" }), using(union));
    expect(brief(findings)).toEqual(["error conversion/root-emptied"]);
  });

  it("finds nothing where nothing is lost", async () => {
    const schema = requiring({ a: { anyOf: [{ type: "integer", minimum: 1 }, object({ b: text })] } });
    expect(await findingsOf(schema, { converter: "faithful" })).toEqual([]);
  });
});

describe("faults of clients", () => {
  const lostType = object({
    at: requiring({ page: { type: "integer" } }),
    name: { anyOf: [text, { const: "a" }] },
  });

  it("proves a stringified argument under the client's own rule, and spares one that is always a string", async () => {
    const findings = await findingsOf(lostType, { converter: "opaque", clients: ["claude-code@2.1.233"] });
    const ofClient = findings.filter(({ step, severity }) => step === "client" && severity !== "info");
    expect(ofClient).toMatchObject([
      {
        rule: "claude-code/typeless-stringified",
        severity: "error",
        pointer: "/properties/at",
        client: "claude-code@2.1.233",
        message: "`at` lost its type, so Claude Code 2.1.233 sends it as a string.",
        witness: { at: { page: 1 } },
        outcome: "altered",
      },
    ]);
    expect(ofClient[0]?.evidence.length).toBeGreaterThan(0);
  });

  it("says when one tool takes the request with it", async () => {
    const tool = { name: "tool", inputSchema: object({ list: { type: "array" } }) };
    const { findings, blockers } = await analyzeTool(tool, { clients: ["vscode"] });
    expect(findings[0]).toMatchObject({ severity: "error", pointer: "/properties/list", outcome: "blocked" });
    expect(findings[0]?.message).toContain("whole request");
    expect(blockers).toMatchObject([{ client: "vscode", tool: "tool" }]);
  });

  it("points into the source where the published schema has another layout", async () => {
    const source = object({ a: object({ list: { type: "array" } }) });
    const published = object({ a: { anyOf: [source.properties.a] } });
    const converter = capturedConverter({ name: "tool", inputSchema: published });
    const [finding] = await findingsOf(source, { converter, clients: ["vscode"] });
    expect(finding?.pointer).toBe("/properties/a/properties/list");
  });

  it.each([
    [{}, "warning claude-code/typeless-parsed", "12345", "altered"],
    [{ anyOf: [text, object({})] }, "warning claude-code/string-parsed", "{}", "altered"],
    [{ anyOf: [text, requiring({ id: text })] }, "warning claude-code/string-parsed", "{}", "rejected"],
  ])("grades a parsed string by what the server then does, for %j", async (a, finding, written, outcome) => {
    const findings = await findingsOf(requiring({ a }), { clients: ["claude-code@2.1.358"] });
    const parsed = findings.filter(({ client }) => client);
    expect(brief(parsed)).toEqual([`${finding} /properties/a`]);
    expect(parsed[0]).toMatchObject({ witness: { a: written }, outcome });
  });

  it("keeps a disputed rule to a warning and a long removed one to info", async () => {
    const schema = object(
      { a: { anyOf: [{ allOf: [object({})] }, { type: "null" }] }, b: { $ref: "#/$defs/b" } },
      { $defs: { b: object({}) } },
    );
    expect(brief(await findingsOf(schema, { clients: ["claude-code"] }))).toEqual([
      "warning claude-code/nullable-object-stringified /properties/a",
      "info claude-code/ref-stringified /properties/b",
    ]);
  });

  it("finds nothing in a plain tool, for any default client", async () => {
    expect(await findingsOf(requiring({ a: text }), { clients: undefined })).toEqual([]);
  });
});
