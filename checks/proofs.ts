// Opens the link of each finding, review row and blocked call as its receiver would, and compares tool and outcome.
// Usage: npm run check:proofs -- SHARED_DIR [--all]. Without --all it takes a few tools of each catalog.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BLANK_CASE, type Case, DIRECTIONS, typedFor } from "../src/case/case.ts";
import { decodeCase, encodeCase } from "../src/case/codec.ts";
import { minimalCase } from "../src/case/minimal-case.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Catalog, Tool } from "../src/engine/catalog/types.ts";
import { type Reproduction, reproductionOf } from "../src/engine/findings/reproduction.ts";
import type { Finding } from "../src/engine/findings/types.ts";
import type { ConverterId } from "../src/engine/hosts/converters/ids.ts";
import { getConverter } from "../src/engine/hosts/converters/registry.ts";
import type { JsonObject } from "../src/engine/json/value.ts";
import { emitCatalog, simulateCall } from "../src/engine/run/calls.ts";
import { check } from "../src/engine/run/check.ts";
import { review } from "../src/engine/run/review.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const shared = directoryArgument("npm run check:proofs -- DIR [--all]", "catalogs", "superdoc");
const isExhaustive = process.argv.includes("--all");
const SAMPLED_TOOLS = 3;
const { clients } = BLANK_CASE;
const tally = { findings: 0, "review rows": 0, "blocked calls": 0, wrong: 0 };

const taskOf = (catalog: Catalog, converter: Case["converter"]) => ({
  catalog,
  setup: { converter: getConverter(converter as ConverterId) },
});

function sampleOf({ tools }: Catalog): string[] | undefined {
  const gap = Math.ceil(tools.length / SAMPLED_TOOLS);
  return isExhaustive ? undefined : tools.filter((_, index) => index % gap === 0).map(({ name }) => name);
}

/** What the receiver of a link sees: the tool, and the outcome of its call or result, or else whether the finding is there. */
async function open(sent: Case, finding?: Finding): Promise<string> {
  const { state } = await decodeCase(await encodeCase(sent, { wiretype: "", zod: "", sdk: "" }));
  const task = taskOf(readCatalog(state.catalog), state.converter);
  const tool = task.catalog.tools.filter(({ name }) => name === state.tool)[state.occurrence];
  if (finding) {
    const { findings } = await check(inlineRunner, { ...task, clients: [state.client] });
    const isThere = findings.some(
      ({ rule, pointer }) => rule === finding.rule && pointer === finding.pointer,
    );
    return `${state.tool ?? ""} ${isThere ? finding.rule : "without the finding"}`;
  }
  if (!tool) return "no tool";
  const [args, result] = DIRECTIONS.map((direction) => {
    const text = typedFor(state, direction, tool.name);
    return text === undefined ? undefined : (JSON.parse(text) as JsonObject);
  });
  const typed = { args, result: result && { value: result } };
  const call = await simulateCall(inlineRunner, { ...task, tool, ...typed, client: state.client });
  return `${tool.name} ${(state.direction === "output" ? call.result : call)?.outcome}`;
}

function compare(kind: keyof typeof tally, about: string, got: string, expected: string): void {
  tally[kind]++;
  if (got === expected) return;
  tally.wrong++;
  console.log(`${about}: its link shows ${got}, not ${expected}`);
}

/** Many findings of one tool have one proof, which is opened once. */
const opened = new Map<string, Promise<string>>();

async function verify(
  kind: keyof typeof tally,
  state: Case,
  finding: Finding,
  reproduction: Reproduction<Tool>,
): Promise<void> {
  const sent = minimalCase(state, reproduction);
  const isCall = reproduction.witness !== null && reproduction.outcome !== null;
  // Without a call, a row of a review has no outcome to show, only its tool.
  const isToolOnly = !isCall && kind === "review rows";
  const key = JSON.stringify([sent, isCall || [finding.rule, finding.pointer]]);
  if (!isToolOnly && !opened.has(key)) opened.set(key, open(sent, isCall ? undefined : finding));
  const got = isToolOnly ? `${sent.tool}` : await opened.get(key);
  const expected = isToolOnly
    ? finding.tool
    : `${finding.tool} ${isCall ? reproduction.outcome : finding.rule}`;
  compare(kind, `${state.catalogName}, ${state.converter}, ${finding.rule}`, String(got), expected);
}

async function checkFindings(state: Case, catalog: Catalog): Promise<void> {
  const task = taskOf(catalog, state.converter);
  const { findings, blockers } = await check(inlineRunner, { ...task, clients, only: sampleOf(catalog) });
  for (const finding of findings)
    await verify("findings", state, finding, reproductionOf(catalog.tools, { kind: "finding", finding }));
  const tool = catalog.tools[0] as Tool;
  for (const client of new Set(blockers.map((blocker) => blocker.client))) {
    const got = await open(
      minimalCase(state, reproductionOf(catalog.tools, { kind: "call", tool, client, blockers })),
    );
    compare("blocked calls", `${state.catalogName}, ${client}`, got, `${tool.name} blocked`);
  }
}

async function checkReview(
  state: Case,
  earlier: Catalog,
  later: Catalog,
  only = sampleOf(later),
): Promise<void> {
  const baseline = state.review?.kind === "converter" ? state.review.converter : state.converter;
  const isCaptured = state.review?.kind === "catalog" && state.review.relation === "published";
  const sides = { before: taskOf(earlier, baseline), after: taskOf(later, state.converter), isCaptured };
  const { tools } = await review(inlineRunner, { ...sides, clients, only });
  for (const [index, { broke, fixed }] of tools.entries()) {
    for (const row of [...broke, ...fixed]) {
      const reproduction = reproductionOf(later.tools, {
        kind: "review",
        row,
        index,
        earlier: earlier.tools,
      });
      await verify("review rows", { ...state, view: "review" }, row.finding, reproduction);
    }
  }
}

function read(...path: string[]): { state: Case; catalog: Catalog } {
  const text = readFileSync(join(shared, ...path), "utf8");
  return { state: { ...BLANK_CASE, catalog: text, catalogName: path.join("/") }, catalog: readCatalog(text) };
}

const against = (relation: "earlier" | "published"): Case["review"] => ({
  kind: "catalog",
  catalog: "",
  name: "",
  relation,
});
const releases = jsonFilesIn(shared, "superdoc")
  .filter((name) => name.startsWith("catalog"))
  .map((name) => read("superdoc", name));

for (const { state, catalog } of [
  ...jsonFilesIn(shared, "catalogs").map((name) => read("catalogs", name)),
  ...releases,
]) {
  for (const converter of ["none", "opaque"] as const) await checkFindings({ ...state, converter }, catalog);
  const earlier = { kind: "converter", converter: "loose-object" } as const;
  await checkReview({ ...state, converter: "object-unions", review: earlier }, catalog, catalog);
  opened.clear();
}

for (const { state, catalog } of releases) {
  // Against itself less a tool, so that one is removed.
  const fewer = { ...catalog, tools: catalog.tools.slice(1) };
  await checkReview({ ...state, review: against("earlier") }, catalog, fewer, [catalog.tools[0]?.name ?? ""]);
  for (const other of releases.filter((release) => release.catalog !== catalog))
    await checkReview({ ...state, review: against("earlier") }, other.catalog, catalog);
  const { tools } = await emitCatalog(inlineRunner, taskOf(catalog, "loose-object"));
  await checkReview(
    { ...state, review: against("published") },
    catalog,
    readCatalog(JSON.stringify({ tools })),
  );
}

console.log(
  Object.entries(tally)
    .map(([kind, amount]) => `${amount} ${kind}`)
    .join(", "),
);
if (tally.wrong > 0 || tally["review rows"] === 0 || tally.findings === 0) process.exitCode = 1;
