// Two releases of SuperDoc's catalog, with the outcomes that calls really had under its converters.

import { describe, expect, test } from "vitest";
import { BLANK_CASE } from "../src/case/case.ts";
import { encodeCase } from "../src/case/codec.ts";
import { catalogText } from "../src/engine/catalog/write.ts";
import { reviewTool } from "../src/engine/findings/review/review-tool.ts";
import { shrinkFinding } from "../src/engine/findings/shrink.ts";
import { getConverter } from "../src/engine/hosts/converters/registry.ts";
import { isWithin, joinPointer } from "../src/engine/json/pointer.ts";
import { analyze, simulate } from "../src/engine/run/library.ts";
import { emit } from "../src/engine/run/testing/emit.ts";
import { propertiesOf } from "../src/engine/schema/walk.ts";
import { catalogAt, readJson } from "./data.ts";

const FIRST = "catalog-2026-04-29.json";
const SECOND = "catalog-2026-05-07.json";
const expected = readJson("superdoc/expected.json");
// The version that passes an untyped argument on as text, as when these outcomes were recorded.
const CLAUDE_CODE = "claude-code@2.1.233";
const clients = [CLAUDE_CODE];

async function errorsOf(catalog, converter) {
  const { findings } = await analyze(catalog, { converter, clients });
  return findings.filter(({ severity, witness }) => severity === "error" && witness);
}

/** The rules that report a location, given as "tool.property". */
function rulesAt(findings, location) {
  const [name, property] = location.split(".");
  return findings
    .filter(({ tool, pointer }) => tool === name && isWithin(pointer, joinPointer("/properties", property)))
    .map(({ rule }) => rule);
}

describe.each([FIRST, SECOND])("%s", (file) => {
  const catalog = catalogAt("superdoc", file);
  const { typeless, calls } = expected[file];

  test.each(Object.keys(typeless))(
    "%s loses the recorded types, and calls have their outcomes",
    async (converter) => {
      const found = (await emit(catalog, { converter })).tools.flatMap(({ name, inputSchema }) =>
        Object.entries(propertiesOf(inputSchema))
          .filter(([, schema]) => schema.type === undefined)
          .map(([property]) => `${name}.${property}`),
      );
      expect(found).toEqual(typeless[converter]);
      for (const { name, tool, arguments: args, outcome } of calls) {
        for (const client of ["type-hint", CLAUDE_CODE]) {
          const result = await simulate(catalog, { tool, args, converter, client });
          expect.soft(result.outcome, `${name}, ${client}`).toBe(outcome[converter]);
        }
      }
    },
  );

  // The second catalog has dangling `$ref`s, and `oneOf`s that no value satisfies.
  // Read as "anything", such a `$ref` accepts JSON text, so `resilient` is right not to parse that text.
  const leniency = file === FIRST ? {} : { danglingRefs: "any", oneOf: "any" };
  test.each([
    ["faithful", CLAUDE_CODE],
    ["faithful", "claude-code"],
    ["resilient", CLAUDE_CODE],
    ...(file === FIRST ? [["resilient", "type-hint"]] : []),
  ])("%s delivers every call of %s, with both SDKs", async (converter, client) => {
    for (const sdk of [1, 2]) {
      for (const { name, tool, arguments: args } of calls) {
        const { outcome } = await simulate(catalog, { tool, args, converter, client, sdk, ...leniency });
        expect.soft(outcome, `${name}, SDK ${sdk}.x`).toBe("delivered");
      }
    }
  });
});

describe("the first catalog", () => {
  const catalog = catalogAt("superdoc", FIRST);
  const toolNamed = (name) => catalog.tools.find((tool) => tool.name === name);

  test("opaque gives one error for each lost type", async () => {
    const errors = await errorsOf(catalog, "opaque");
    for (const location of expected[FIRST].typeless.opaque)
      expect.soft(rulesAt(errors, location), location).toHaveLength(1);
    expect(rulesAt(errors, "superdoc_mutations.steps")).toEqual([]);
  });

  test("the lost type is the only cause of errors, with its effects beneath it", async () => {
    const [first, ...others] = (await analyze(catalog, { converter: "opaque" })).causes;
    expect(first.id).toBe("type-lost");
    expect(first.effects).not.toEqual([]);
    expect(others.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test("the review of loose-object says that `content` as a list is now rejected", async () => {
    const side = (id) => ({ tool: toolNamed("superdoc_edit"), converter: getConverter(id) });
    const { broke } = await reviewTool(side("opaque"), side("loose-object"), { clients });
    const withList = broke.filter(({ finding }) => Array.isArray(finding.witness?.content));
    expect(withList.map(({ after }) => after)).toContain("rejected");
  });

  test("faithful causes no error", async () => {
    const { findings } = await analyze(catalog, { converter: "faithful", clients });
    expect(findings.filter(({ severity, step }) => severity === "error" && step !== "source")).toEqual([]);
  });

  test("the link to each finding is shorter than 2,000 characters", async () => {
    let longest = 0;
    for (const converter of ["opaque", "loose-object"]) {
      for (const finding of (await analyze(catalog, { converter, clients })).findings) {
        // Such a link must hold a description that is longer than that.
        if (finding.rule === "claude-code/description-cut") continue;
        const { tool, witness } = await shrinkFinding(toolNamed(finding.tool), finding, { converter });
        const payloads = witness ? [{ tool: tool.name, text: JSON.stringify(witness, null, 2) }] : [];
        const state = { ...BLANK_CASE, catalog: catalogText([tool]), tool: tool.name, converter, payloads };
        const fragment = await encodeCase(state, { wiretype: "0.1.0", zod: "4.6.7", sdk: "1.32.3" });
        longest = Math.max(longest, `https://example.github.io/wiretype/#${fragment}`.length);
      }
    }
    console.log(`superdoc: the longest link has ${longest} characters`);
    expect(longest).toBeLessThan(2000);
  });
});

describe("the second catalog", () => {
  const catalog = catalogAt("superdoc", SECOND);

  test("loose-object rejects valid calls", async () => {
    const errors = await errorsOf(catalog, "loose-object");
    for (const location of ["comment.text", "table.color", "table.cellSpacingPt", "list.level"])
      expect
        .soft(rulesAt(errors, `superdoc_${location}`), location)
        .toContain("conversion/valid-call-rejected");
  });

  test("object-unions still loses a type", async () => {
    const errors = await errorsOf(catalog, "object-unions");
    expect(rulesAt(errors, "superdoc_comment.target")).toContain("claude-code/typeless-stringified");
  });

  test("the source has an unsatisfiable property, and every `$ref` is dangling", async () => {
    const errors = await errorsOf(catalog, "none");
    expect(rulesAt(errors, "superdoc_comment.text")).toContain("source/unsatisfiable");
    for (const { name, inputSchema } of catalog.tools) {
      for (const [property, schema] of Object.entries(propertiesOf(inputSchema))) {
        const location = `${name}.${property}`;
        if (JSON.stringify(schema).includes('"$ref":'))
          expect.soft(rulesAt(errors, location), location).toContain("source/dangling-ref");
      }
    }
  });
});
