// Runs `faithful` and `resilient` on every tool of the real catalogs, with both SDKs.
import { expect, test } from "vitest";
import { diffSchemas } from "../src/engine/diff/index.ts";
import { schemaTree } from "../src/engine/diff/tree.ts";
import { faithful, resilient } from "../src/engine/hosts/converters/faithful.ts";
import { zodConverter } from "../src/engine/hosts/converters/zod-converter.ts";
import { isObject } from "../src/engine/json/value.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import { RefResolver } from "../src/engine/schema/refs.ts";
import { derivedTypes } from "../src/engine/schema/types.ts";
import { propertiesOf, walkSchema } from "../src/engine/schema/walk.ts";
import { addedFindings, asCompared } from "../src/engine/to-zod/testing/added-findings.ts";
import { splitKnownCosts } from "../src/engine/to-zod/testing/known-costs.ts";
import { runSource } from "../src/engine/to-zod/testing/run-source.ts";
import { useCounts } from "./counts.ts";
import { catalogAt, jsonFilesIn } from "./data.ts";
import { expectVerdict } from "./verdict.ts";

/** Samples are made for every property, so a large tool has thousands. */
const MAX_SAMPLES_PER_TOOL = 12;

const count = useCounts("faithful");

function publishingProblems(tool, { published: { inputSchema }, notes }) {
  const problems = notes.map(({ kind, pointer }) => `${kind} at ${pointer}`);
  const refs = new RefResolver(inputSchema);
  walkSchema(inputSchema, (node, pointer) => {
    if (typeof node.$ref === "string" && !refs.resolve(node)) problems.push(`dangling $ref at ${pointer}`);
  });
  for (const [key, property] of Object.entries(propertiesOf(inputSchema))) {
    const isTypeless = isObject(property) && property.type === undefined;
    if (isTypeless && derivedTypes(property, refs)?.length === 1) problems.push(`${key} has no type`);
  }
  const differences = diffSchemas(tool.inputSchema, inputSchema);
  // It must not throw.
  schemaTree(tool.inputSchema, inputSchema, differences);
  const losses = differences.filter(({ kind }) => kind !== "type-gained");
  return [...problems, ...losses.map(({ kind, pointer }) => `${kind} at ${pointer}`)];
}

async function checkTool(tool) {
  const all = samplesFor(tool).filter(({ valid }) => valid !== null);
  const samples = all.filter((_, index) => index % Math.ceil(all.length / MAX_SAMPLES_PER_TOOL) === 0);
  const generated = runSource(await faithful.code(tool, {}));
  const wrong = all.filter((sample) => generated.safeParse(sample.arguments).success !== sample.valid);
  expect.soft(wrong, `${tool.name}: samples that the generated code gets wrong`).toEqual([]);

  // Running every route is the slow part, and both SDKs publish most tools alike.
  const addedByText = new Map();
  const knownCosts = new Set();
  for (const sdk of [1, 2]) {
    const about = `${tool.name}, SDK ${sdk}.x`;
    const hosted = await faithful.host(tool, { sdk });
    const { published } = hosted;
    expect.soft(publishingProblems(tool, hosted), about).toEqual([]);
    for (const sample of samples) await expectVerdict(hosted, sample, about);

    const copied = await zodConverter("copied", () => generated).host(
      { ...tool, outputSchema: undefined },
      { sdk },
    );
    expect.soft(copied.published.inputSchema, `${about}: the generated code`).toEqual(published.inputSchema);
    const other = await resilient.host(tool, { sdk });
    expect.soft(JSON.stringify(other.published), `${about}: resilient`).toBe(JSON.stringify(published));

    const text = JSON.stringify(asCompared(tool, published));
    if (!addedByText.has(text)) addedByText.set(text, await addedFindings(tool, published));
    const { costs, unexplained } = splitKnownCosts(addedByText.get(text), tool, published);
    expect.soft(unexplained, `${about}: findings that the source does not have`).toEqual([]);
    for (const cost of costs) knownCosts.add(cost);
  }
  count("tools");
  for (const cost of knownCosts) count(`tools with a known cost: ${cost}`);
}

test.each(jsonFilesIn("catalogs"))(
  "%s is published whole, and no client does worse with it",
  async (file) => {
    for (const tool of catalogAt("catalogs", file).tools) await checkTool(tool);
  },
);
