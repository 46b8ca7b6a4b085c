import { describe, expect, it } from "vitest";
import * as z from "zod";
import { zodConverter } from "../hosts/converters/zod-converter.ts";
import { analyzeTool } from "./analyze-tool.ts";
import { isUnchecked } from "./unchecked.ts";

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const repeated = (length, value) => Object.fromEntries(times(length, (index) => [`p${index}_id`, value]));
const using = (input) => ({ converter: zodConverter("own", () => input) });

async function findingsOf(tool, options = {}) {
  const report = await analyzeTool(
    { name: "tool", inputSchema: object({}), ...tool },
    { clients: [], ...options },
  );
  return report.findings;
}
const pointersOf = (findings, rule) =>
  findings.filter((each) => each.rule === rule).map(({ pointer }) => pointer);

describe("a rule that holds at many locations", () => {
  it.each([
    ["a client's error", { type: "array" }, { clients: ["openai"] }],
    ["a client's warning", { type: "object" }, { clients: ["gemini"] }],
    ["a client's note", { type: "string", maxLength: 5 }, { clients: ["codex"] }],
    ["a call that a client breaks", {}, { clients: ["claude-code"] }],
    ["a large id", { type: "integer" }, { clients: ["vscode"] }],
    [
      "a lost description",
      { type: "string", description: "A." },
      using(z.looseObject(repeated(60, z.string().optional()))),
    ],
  ])("is found at each of them: %s", async (_, property, options) => {
    const properties = repeated(60, property);
    const findings = await findingsOf({ inputSchema: object(properties) }, options);
    const expected = Object.keys(properties).map((name) => `/properties/${name}`);
    const rules = findings.filter(({ pointer }) => pointer === expected[0]).map(({ rule }) => rule);
    expect(rules).not.toEqual([]);
    for (const rule of rules) expect(new Set(pointersOf(findings, rule))).toEqual(new Set(expected));
  });

  it("is found at each closed object of an output schema", async () => {
    const outputSchema = object(repeated(13, object({}, { additionalProperties: false })));
    expect(pointersOf(await findingsOf({ outputSchema }), "source/closed-output")).toHaveLength(13);
  });
});

describe("a large schema", () => {
  it("has its last documented call checked", async () => {
    const examples = [...times(50, (a) => ({ a })), { a: "text" }];
    const findings = await findingsOf({ inputSchema: object({ a: { type: "integer" } }, { examples }) });
    expect(pointersOf(findings, "source/documented-call-refused")).toEqual(["/properties/a"]);
  });

  it("has the last branch of a long union checked", async () => {
    const anyOf = [...times(70, (index) => ({ const: index })), { type: "string", default: 1 }];
    const findings = await findingsOf({ inputSchema: object({ a: { anyOf } }) });
    expect(pointersOf(findings, "source/invalid-default")).toEqual(["/properties/a/anyOf/70"]);
  });

  it("has a call tried on the last branch of a nested union", async () => {
    const anyOf = times(20, (kind) =>
      object({ kind: { const: kind }, note: { type: "string" } }, { required: ["kind"] }),
    );
    const branches = times(20, (kind) =>
      z.object({ kind: z.literal(kind), ...(kind < 19 && { note: z.string().optional() }) }),
    );
    const findings = await findingsOf(
      { inputSchema: object({ a: object({ b: { anyOf } }) }) },
      using(z.object({ a: z.object({ b: z.union(branches).optional() }).optional() })),
    );
    expect(pointersOf(findings, "conversion/keys-stripped")).toEqual([
      "/properties/a/properties/b/anyOf/19/properties/note",
    ]);
  });

  it("is not checked where its unions have too many combinations", async () => {
    const allOf = times(14, (index) => ({ anyOf: [{ minLength: index }, { maxLength: index + 50 }] }));
    const findings = await findingsOf({ inputSchema: object({ a: { type: "string", allOf } }) });
    expect(pointersOf(findings.filter(isUnchecked), "analysis/stopped")).toEqual(["/properties/a"]);
  });

  it("is not checked when no call can be built, whatever warnings it has", async () => {
    const properties = { a: { type: "string", pattern: "^(?=b)a" }, b: { type: "string", default: 1 } };
    const findings = await findingsOf({ inputSchema: object(properties, { required: ["a"] }) });
    expect(pointersOf(findings.filter(isUnchecked), "analysis/no-sample")).toEqual(["/properties/a"]);
  });
});
