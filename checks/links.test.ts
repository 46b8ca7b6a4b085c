// Opens the link of each finding, review row and blocked call as its receiver would, and compares tool and outcome.
// It takes a few tools of each catalog, or all of them when WIRETYPE_ALL_TOOLS is set.
import { beforeEach, describe, expect, test } from "vitest";
import { BLANK_CASE, typedFor } from "../src/case/case.ts";
import { decodeCase, encodeCase } from "../src/case/codec.ts";
import { caseOfRow, minimalCase, rowOf } from "../src/case/minimal-case.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { reproductionOf } from "../src/engine/findings/reproduction.ts";
import { getConverter } from "../src/engine/hosts/converters/registry.ts";
import { emitCatalog, simulateCall } from "../src/engine/run/calls.ts";
import { check } from "../src/engine/run/check.ts";
import { review } from "../src/engine/run/review.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { useCounts } from "./counts.ts";
import { catalogAt, jsonFilesIn, readText } from "./data.ts";

const SAMPLED_TOOLS = 3;
const { clients } = BLANK_CASE;
const count = useCounts("links");

const taskOf = (catalog, converter) => ({ catalog, setup: { converter: getConverter(converter) } });
const caseOf = (path) => ({ ...BLANK_CASE, catalog: readText(path), catalogName: path });

function sampleOf({ tools }) {
  if (process.env.WIRETYPE_ALL_TOOLS) return undefined;
  const gap = Math.ceil(tools.length / SAMPLED_TOOLS);
  return tools.filter((_, index) => index % gap === 0).map(({ name }) => name);
}

/** What the receiver of a link sees: the tool, and the outcome of its call or result, or else whether the finding is there. */
async function open(sent, finding) {
  const { state } = await decodeCase(await encodeCase(sent, { wiretype: "", zod: "", sdk: "" }));
  const task = taskOf(readCatalog(state.catalog), state.converter);
  const tool = task.catalog.tools.filter(({ name }) => name === state.tool)[state.occurrence];
  if (finding) {
    const { findings } = await check(inlineRunner, { ...task, clients: [state.client], skipsAdvice: true });
    const isThere = findings.some(
      ({ rule, pointer }) => rule === finding.rule && pointer === finding.pointer,
    );
    return `${state.tool ?? ""} ${isThere ? finding.rule : "without the finding"}`;
  }
  if (!tool) return "no tool";
  const [args, result] = ["input", "output"].map((direction) => {
    const text = typedFor(state, direction, tool.name);
    return text === undefined ? undefined : JSON.parse(text);
  });
  const typed = { args, result: result && { value: result } };
  const call = await simulateCall(inlineRunner, { ...task, tool, ...typed, client: state.client });
  return `${tool.name} ${(state.direction === "output" ? call.result : call)?.outcome}`;
}

/** Many findings of one tool have the same link, which is opened once. */
const opened = new Map();
beforeEach(() => opened.clear());

async function checkLink(state, finding, reproduction) {
  count("findings");
  const about = `${finding.rule}, ${state.converter}`;
  const sent = minimalCase(state, reproduction);
  const isCall = reproduction.witness !== null && reproduction.outcome !== null;
  const key = JSON.stringify([sent, isCall || [finding.rule, finding.pointer]]);
  if (!opened.has(key)) opened.set(key, await open(sent, isCall ? undefined : finding));
  expect.soft(opened.get(key), about).toBe(`${finding.tool} ${isCall ? reproduction.outcome : finding.rule}`);
}

async function checkFindings(state, catalog) {
  const task = taskOf(catalog, state.converter);
  const { findings, blockers } = await check(inlineRunner, {
    ...task,
    clients,
    only: sampleOf(catalog),
    skipsAdvice: true,
  });
  for (const finding of findings)
    await checkLink(state, finding, reproductionOf(catalog.tools, { kind: "finding", finding }));
  const [tool] = catalog.tools;
  for (const client of new Set(blockers.map((blocker) => blocker.client))) {
    const sent = minimalCase(state, reproductionOf(catalog.tools, { kind: "call", tool, client, blockers }));
    expect.soft(await open(sent), client).toBe(`${tool.name} blocked`);
    count("blocked calls");
  }
}

/** Reviews the open catalog against the other one, as the page does. Gives the rows of single tools. */
async function rowsOf(state, open, other, only) {
  const isCaptured = state.review.relation === "published";
  const [earlier, later] = isCaptured ? [open, other] : [other, open];
  const before = taskOf(earlier, state.review.converter ?? state.converter);
  const sides = { before, after: taskOf(later, state.converter), isCaptured };
  const { findings, fixed } = await review(inlineRunner, { ...sides, clients, only });
  return [...findings, ...fixed].filter(({ row }) => row);
}

/** Gives the number of rows. */
async function checkReview(state, open, other, only = sampleOf(open)) {
  const rows = await rowsOf(state, open, other, only);
  const shown = (finding) => JSON.stringify([rowOf(finding), finding.row.before, finding.row.after]);
  for (const finding of rows) {
    count("review rows");
    const sent = caseOfRow({ ...state, view: "review" }, finding, open.tools, other.tools);
    const texts = [sent.catalog, sent.review.catalog ?? sent.catalog];
    const key = JSON.stringify([texts, sent.review]);
    if (!opened.has(key))
      opened.set(key, (await rowsOf(sent, ...texts.map((text) => readCatalog(text)))).map(shown));
    expect.soft(opened.get(key)).toContain(shown(finding));
  }
  return rows.length;
}

const pathsIn = (folder) => jsonFilesIn(folder).map((name) => `${folder}/${name}`);
const releases = pathsIn("superdoc").filter((path) => path.includes("/catalog"));

test.each([...pathsIn("catalogs"), ...releases])("%s: findings, and a review of converters", async (path) => {
  const [state, catalog] = [caseOf(path), catalogAt(path)];
  for (const converter of ["none", "opaque"]) await checkFindings({ ...state, converter }, catalog);
  const earlier = { kind: "converter", converter: "loose-object" };
  await checkReview({ ...state, converter: "object-unions", review: earlier }, catalog, catalog);
});

describe.each(releases)("%s", (path) => {
  const catalog = catalogAt(path);
  const against = (relation) => ({
    ...caseOf(path),
    review: { kind: "catalog", catalog: "", name: "", relation },
  });

  test("a review with a removed tool", async () => {
    const [removed, ...tools] = catalog.tools;
    expect(await checkReview(against("earlier"), { ...catalog, tools }, catalog, [removed.name])).toBe(1);
  });

  test("a review of what loose-object publishes", async () => {
    const { tools } = await emitCatalog(inlineRunner, taskOf(catalog, "loose-object"));
    await checkReview(against("published"), catalog, readCatalog(JSON.stringify({ tools })));
  });
});
