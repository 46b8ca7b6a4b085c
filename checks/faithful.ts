/** Runs `faithful` and `resilient` on real catalogs and reported faults. Usage: npm run check:faithful -- DIR */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Catalog, Tool } from "../src/engine/catalog/types.ts";
import { diffSchemas } from "../src/engine/diff/index.ts";
import { messageOf } from "../src/engine/errors.ts";
import { faithful, resilient } from "../src/engine/hosts/converters/faithful.ts";
import type { HostedTool } from "../src/engine/hosts/converters/types.ts";
import { zodConverter } from "../src/engine/hosts/converters/zod-converter.ts";
import { isObject, type JsonObject, jsonEqual } from "../src/engine/json/value.ts";
import { simulate } from "../src/engine/run/library.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import { RefResolver } from "../src/engine/schema/refs.ts";
import { derivedTypes } from "../src/engine/schema/types.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { propertiesOf, walkSchema } from "../src/engine/schema/walk.ts";
import { addedFindings, asCompared } from "../src/engine/to-zod/testing/added-findings.ts";
import { splitKnownCosts } from "../src/engine/to-zod/testing/known-costs.ts";
import { runSource } from "../src/engine/to-zod/testing/run-source.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const SDKS = [1, 2] as const;
/** Samples are made for every property, so a large tool has thousands. */
const MAX_SAMPLES_PER_TOOL = 12;

const dir = directoryArgument("npm run check:faithful -- DIR", "catalogs/", "superdoc/", "reports/");

const tallies = new Map<string, { passed: number; total: number }>();
/** The tools that pay each known cost, with either SDK. */
const toolsByCost = new Map<string, Set<Tool>>();

function expectThat(claim: string, subject: string, faults: string[]): void {
  const tally = tallies.get(claim) ?? { passed: 0, total: 0 };
  tallies.set(claim, { passed: tally.passed + (faults.length === 0 ? 1 : 0), total: tally.total + 1 });
  if (faults.length > 0) console.log(`MISS ${claim}: ${subject}: ${faults.slice(0, 3).join("; ")}`);
}

function jsonFiles(folder: string): string[] {
  return jsonFilesIn(dir, folder).map((name) => join(dir, folder, name));
}

function publishingFaults(tool: Tool, { published, notes }: HostedTool): string[] {
  const faults = notes.map(({ kind, pointer }) => `${kind} at ${pointer}`);
  const refs = new RefResolver(published.inputSchema);
  walkSchema(published.inputSchema, (node, pointer) => {
    if (!isObject(node)) return;
    if (typeof node.$ref === "string" && !refs.resolve(node)) faults.push(`dangling $ref at ${pointer}`);
  });
  for (const [key, property] of Object.entries(propertiesOf(published.inputSchema))) {
    const isTypeless = isObject(property) && property.type === undefined;
    if (isTypeless && derivedTypes(property, refs)?.length === 1) faults.push(`${key} has no type`);
  }
  const differences = diffSchemas(tool.inputSchema, published.inputSchema);
  const losses = differences.filter(({ kind }) => kind !== "type-gained");
  return [...faults, ...losses.map(({ kind, pointer }) => `${kind} at ${pointer}`)];
}

async function callFaults(hosted: HostedTool, args: JsonObject, valid: boolean): Promise<string[]> {
  const verdict = await hosted.call(args);
  const faults: string[] = [];
  if (verdict.accepted !== valid) faults.push(`the server ${valid ? "rejects" : "accepts"} it`);
  if (verdict.accepted && !jsonEqual(verdict.received, args)) faults.push("it arrives altered");
  if (createValidator(hosted.published.inputSchema)(args).valid !== valid)
    faults.push("the published schema differs");
  return faults.map((fault) => `${fault}: ${JSON.stringify(args).slice(0, 200)}`);
}

async function checkTool(tool: Tool): Promise<void> {
  const all = samplesFor(tool).filter(({ valid }) => valid !== null);
  const samples = all.filter((_, i) => i % Math.ceil(all.length / MAX_SAMPLES_PER_TOOL) === 0);
  const generated = runSource((await faithful.code?.(tool, {})) ?? "");
  // Running every route is the slow part, and most tools are published alike by both SDKs.
  const addedByText = new Map<string, string[]>();
  for (const sdk of SDKS) {
    const hosted = await faithful.host(tool, { sdk });
    const copied = await zodConverter("copied", () => generated).host(
      { ...tool, outputSchema: undefined },
      { sdk },
    );
    const isCopySame = jsonEqual(copied.published.inputSchema, hosted.published.inputSchema);
    expectThat("the copied code publishes what faithful does", tool.name, isCopySame ? [] : ["they differ"]);
    const text = JSON.stringify(asCompared(tool, hosted.published));
    const added = addedByText.get(text) ?? (await addedFindings(tool, hosted.published));
    addedByText.set(text, added);
    const { costs, unexplained } = splitKnownCosts(added, tool, hosted.published);
    for (const cost of costs) toolsByCost.set(cost, (toolsByCost.get(cost) ?? new Set<Tool>()).add(tool));
    expectThat(`no client does worse, but for the known costs, SDK ${sdk}.x`, tool.name, unexplained);
    expectThat(`catalog tools published whole by SDK ${sdk}.x`, tool.name, publishingFaults(tool, hosted));
    const { published } = await resilient.host(tool, { sdk });
    const same = JSON.stringify(published) === JSON.stringify(hosted.published);
    expectThat("resilient publishes what faithful does", tool.name, same ? [] : ["they differ"]);
    for (const sample of samples) {
      const faults = await callFaults(hosted, sample.arguments, sample.valid === true);
      expectThat("sample calls judged as by the source", tool.name, faults);
    }
  }
  const misjudged = all.filter((sample) => generated.safeParse(sample.arguments).success !== sample.valid);
  expectThat(
    "generated sources agree with the source",
    tool.name,
    misjudged.map(({ name }) => name),
  );
}

async function checkCatalogs(): Promise<void> {
  for (const file of jsonFiles("catalogs")) {
    for (const tool of readCatalog(readFileSync(file)).tools) {
      await checkTool(tool).catch((error) => expectThat("no crash", tool.name, [messageOf(error)]));
    }
  }
}

interface RecordedCall {
  name: string;
  tool: string;
  arguments: JsonObject;
}

async function checkSuperDoc(): Promise<void> {
  const text = readFileSync(join(dir, "superdoc", "expected.json"), "utf8");
  const expected = Object.entries(JSON.parse(text) as Record<string, { calls: RecordedCall[] }>);
  const pairs = [
    ["faithful", "claude-code"],
    ["resilient", "claude-code"],
    ["resilient", "type-hint"],
  ] as const;
  for (const [index, [file, { calls }]] of expected.entries()) {
    const catalog: Catalog = readCatalog(readFileSync(join(dir, "superdoc", file)));
    // The later catalog has dangling `$ref`s, and `oneOf`s that no value satisfies.
    // Read as "anything", such a `$ref` accepts JSON text, so `resilient` rightly leaves that alone.
    const leniency = index === 0 ? {} : ({ danglingRefs: "any", oneOf: "any" } as const);
    for (const [converter, client] of index === 0 ? pairs : pairs.slice(0, 2)) {
      for (const sdk of SDKS) {
        for (const { name, tool, arguments: args } of calls) {
          const { outcome } = await simulate(catalog, { tool, args, converter, client, sdk, ...leniency });
          const claim = `${file}: calls delivered by ${converter} with ${client}, SDK ${sdk}.x`;
          expectThat(claim, name, outcome === "delivered" ? [] : [outcome]);
        }
      }
    }
  }
}

async function checkReports(): Promise<void> {
  for (const file of jsonFiles("reports")) {
    const { catalog, calls } = JSON.parse(readFileSync(file, "utf8")) as {
      catalog: { tools: [Tool] };
      calls: { arguments: JsonObject; valid: boolean }[];
    };
    for (const sdk of SDKS) {
      for (const call of calls) {
        const faults = await callFaults(
          await faithful.host(catalog.tools[0], { sdk }),
          call.arguments,
          call.valid,
        );
        expectThat(`reported calls get their verdict, SDK ${sdk}.x`, file, faults);
      }
    }
  }
}

await checkSuperDoc();
await checkReports();
await checkCatalogs();
for (const [cost, { size }] of toolsByCost) console.log(`${size} with a known cost: ${cost}`);
for (const [claim, { passed, total }] of tallies) {
  console.log(`${passed} of ${total}: ${claim}`);
  if (passed < total) process.exitCode = 1;
}
