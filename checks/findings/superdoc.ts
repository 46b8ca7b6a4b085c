import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BLANK_CASE } from "../../src/case/case.ts";
import { encodeCase } from "../../src/case/codec.ts";
import type { Catalog, Tool } from "../../src/engine/catalog/types.ts";
import { catalogText } from "../../src/engine/catalog/write.ts";
import { reviewTool } from "../../src/engine/findings/review/review-tool.ts";
import { shrinkFinding } from "../../src/engine/findings/shrink.ts";
import type { Finding } from "../../src/engine/findings/types.ts";
import type { ConverterId } from "../../src/engine/hosts/converters/ids.ts";
import { getConverter } from "../../src/engine/hosts/converters/registry.ts";
import { isWithin, joinPointer } from "../../src/engine/json/pointer.ts";
import { isObject, type JsonObject, jsonEqual } from "../../src/engine/json/value.ts";
import { analyze, emit, simulate } from "../../src/engine/run/library.ts";
import { propertiesOf } from "../../src/engine/schema/walk.ts";
import { type Check, catalogAt } from "./tally.ts";

interface Expected {
  typeless: Record<string, string[]>;
  calls: { name: string; tool: string; arguments: JsonObject; outcome: Record<string, string> }[];
}

const FIRST = "catalog-2026-04-29.json";
const SECOND = "catalog-2026-05-07.json";
const CLIENTS = ["claude-code"] as const;
const LONGEST_LINK = 2000;
const SITE = "https://example.github.io/wiretype/#";

function expectations(sharedDir: string): Record<string, Expected> {
  return JSON.parse(readFileSync(join(sharedDir, "superdoc/expected.json"), "utf8"));
}

async function errorsOf(catalog: Catalog, converter: ConverterId): Promise<Finding[]> {
  const { findings } = await analyze(catalog, { converter, clients: CLIENTS });
  return findings.filter(({ severity, witness }) => severity === "error" && witness);
}

/** `place` is "tool.property". */
function at(findings: Finding[], place: string): Finding[] {
  const [name, property] = place.split(".") as [string, string];
  return findings.filter(
    ({ tool, pointer }) => tool === name && isWithin(pointer, joinPointer("/properties", property)),
  );
}

function toolOf({ tools }: Catalog, name: string): Tool {
  return tools.find((tool) => tool.name === name) as Tool;
}

export const measuredOutcomes: Check = async (sharedDir, tally) => {
  for (const [file, { typeless, calls }] of Object.entries(expectations(sharedDir))) {
    const catalog = catalogAt(join(sharedDir, "superdoc", file));
    for (const converter of Object.keys(typeless) as ConverterId[]) {
      const found = (await emit(catalog, { converter })).tools.flatMap(({ name, inputSchema }) =>
        Object.entries(propertiesOf(inputSchema))
          .filter(([, schema]) => !isObject(schema) || schema.type === undefined)
          .map(([property]) => `${name}.${property}`),
      );
      tally.expect(jsonEqual(found, typeless[converter]), `${file}: the typeless properties of ${converter}`);
      for (const { name, tool, arguments: args, outcome } of calls) {
        for (const client of ["type-hint", "claude-code"] as const) {
          const result = await simulate(catalog, { tool, args, converter, client });
          tally.expect(
            result.outcome === outcome[converter],
            `${file}: "${name}" with ${converter} and ${client}`,
          );
        }
      }
    }
  }
  return undefined;
};

export const firstCatalog: Check = async (sharedDir, tally) => {
  const catalog = catalogAt(join(sharedDir, "superdoc", FIRST));
  const opaque = await errorsOf(catalog, "opaque");
  for (const place of expectations(sharedDir)[FIRST]?.typeless.opaque ?? []) {
    tally.expect(at(opaque, place).length === 1, `opaque gives one witnessed error for ${place}`);
  }
  tally.expect(at(opaque, "superdoc_mutations.steps").length === 0, "opaque gives no error for steps");

  const tool = toolOf(catalog, "superdoc_edit");
  const side = (id: ConverterId) => ({ tool, converter: getConverter(id) });
  const { broke } = await reviewTool(side("opaque"), side("loose-object"), { clients: CLIENTS });
  const isListRejected = broke.some(
    ({ finding, after }) => Array.isArray(finding.witness?.content) && after === "rejected",
  );
  tally.expect(isListRejected, "the review names the list form of content as newly rejected");

  const { findings } = await analyze(catalog, { converter: "faithful", clients: CLIENTS });
  const caused = findings.filter(({ severity, step }) => severity === "error" && step !== "source");
  tally.expect(caused.length === 0, `faithful causes no error, but gave: ${caused[0]?.message}`);
  return `${opaque.length} errors with opaque`;
};

export const secondCatalog: Check = async (sharedDir, tally) => {
  const catalog = catalogAt(join(sharedDir, "superdoc", SECOND));
  const expectRule = (findings: Finding[], place: string, rule: string): void =>
    tally.expect(
      at(findings, place).some((finding) => finding.rule === rule),
      `${rule} at ${place}`,
    );
  const loose = await errorsOf(catalog, "loose-object");
  for (const place of ["comment.text", "table.color", "table.cellSpacingPt", "list.level"]) {
    expectRule(loose, `superdoc_${place}`, "conversion/valid-call-rejected");
  }
  expectRule(
    await errorsOf(catalog, "object-unions"),
    "superdoc_comment.target",
    "claude-code/typeless-stringified",
  );
  const source = await errorsOf(catalog, "none");
  expectRule(source, "superdoc_comment.text", "source/unsatisfiable");
  for (const { name, inputSchema } of catalog.tools) {
    for (const [property, schema] of Object.entries(propertiesOf(inputSchema))) {
      if (JSON.stringify(schema).includes('"$ref":'))
        expectRule(source, `${name}.${property}`, "source/dangling-ref");
    }
  }
  return undefined;
};

export const sharedFindings: Check = async (sharedDir, tally) => {
  const catalog = catalogAt(join(sharedDir, "superdoc", FIRST));
  let longest = 0;
  for (const converter of ["opaque", "loose-object"] as const) {
    for (const finding of (await analyze(catalog, { converter, clients: CLIENTS })).findings) {
      const { tool, witness } = await shrinkFinding(toolOf(catalog, finding.tool), finding, { converter });
      const payloads = witness ? [{ tool: tool.name, text: JSON.stringify(witness, null, 2) }] : [];
      const state = { ...BLANK_CASE, catalog: catalogText([tool]), tool: tool.name, converter, payloads };
      const fragment = await encodeCase(state, { wiretype: "0.1.0", zod: "4.6.7", sdk: "1.32.3" });
      const { length } = SITE + fragment;
      longest = Math.max(longest, length);
      tally.expect(
        length < LONGEST_LINK,
        `${finding.rule} at ${finding.tool} ${finding.pointer} has a link of ${length}`,
      );
    }
  }
  return `the longest link has ${longest} characters`;
};
