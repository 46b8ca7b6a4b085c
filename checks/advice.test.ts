// Applies the advice of every error and warning in the real catalogs and reports, and compares it with `fix`.
import { describe, expect, test } from "vitest";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { TOOL_LOSSES } from "../src/engine/causes/types.ts";
import { CLIENT_IDS } from "../src/engine/clients/ids.ts";
import { analyzeTool } from "../src/engine/findings/analyze-tool.ts";
import { isSameFinding, kindOf } from "../src/engine/findings/identity.ts";
import { applyEdits, innermost } from "../src/engine/fixes/edits.ts";
import { fixTarget, fixTool, withFix } from "../src/engine/fixes/index.ts";
import { none } from "../src/engine/hosts/converters/none.ts";
import { valueAt } from "../src/engine/json/pointer.ts";
import { groupBy, uniqueBy } from "../src/engine/lists.ts";
import { groupCauses } from "../src/engine/report/causes.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { clientsOf } from "../src/engine/run/whole.ts";
import { useCounts } from "./counts.ts";
import { jsonFilesIn, readJson, readText } from "./data.ts";

/** A tool's fixes for one cause are applied one at a time up to this number. The rest are applied together. */
const MAX_ALONE = 3;

const count = useCounts("advice");
const problemsIn = (findings) => findings.filter(({ severity }) => severity !== "info");
const problemsOf = async (tool, clients) => problemsIn((await analyzeTool(tool, { clients })).findings);
const nameOf = ({ tool, rule, pointer, client }) => `${tool}: ${rule} for ${client} at "${pointer}"`;
const isIn = (findings, finding) =>
  findings.some((each) => isSameFinding(each, finding) && each.cause === finding.cause);

/** The findings of a kind that is new or, for an error, more frequent. A client that lost the tool hid its others. */
function added(before, after) {
  const lost = before.filter(({ harm }) => TOOL_LOSSES.includes(harm)).map(({ client }) => client);
  const amount = (findings, finding) =>
    findings.filter((each) => kindOf(each) === kindOf(finding) && each.severity === finding.severity).length;
  const mayNotGrow = ({ severity, cause }) => severity === "error" || cause === "large-schema";
  return after
    .filter((each) =>
      mayNotGrow(each) ? amount(after, each) > amount(before, each) : amount(before, each) === 0,
    )
    .filter((each) => !(lost.includes(each.client) && each.outcome !== null && each.outcome !== "blocked"));
}

/** Writes `after` in place of `before`, as a reader of the report would, and checks the tool again. */
async function applyAdvice(tool, clients, problems, fixes) {
  const { target } = fixes[0];
  const root = fixTarget(tool, target);
  for (const { pointer, before } of fixes) expect(valueAt(root, pointer)).toEqual(before);
  const schema = applyEdits(
    root,
    fixes.map(({ pointer, after }) => ({ pointer, node: after })),
  );
  const after = await problemsOf(withFix(tool, { target, schema }), clients);
  const texts = new Set(fixes.map((fix) => JSON.stringify(fix)));
  const advised = problems.filter(({ fix }) => texts.has(JSON.stringify(fix)));
  expect.soft(advised.filter((finding) => isIn(after, finding)).map(nameOf), "still there").toEqual([]);
  const isAnnounced = ({ severity }) => severity === "warning" && fixes.some(({ sideEffect }) => sideEffect);
  expect
    .soft(
      added(problems, after)
        .filter((each) => !isAnnounced(each))
        .map(nameOf),
      `new after ${fixes[0].id}`,
    )
    .toEqual([]);
}

async function checkAdvice(tool, clients, problems) {
  const fixable = problems.filter(({ fix }) => fix);
  for (const group of groupBy(fixable, ({ fix }) => fix.id + fix.target + fix.safety).values()) {
    const fixes = uniqueBy(
      group.map(({ fix }) => fix),
      (fix) => JSON.stringify(fix),
    );
    const rest = innermost(fixes.slice(MAX_ALONE));
    for (const fix of fixes.filter((each) => !rest.includes(each)))
      await applyAdvice(tool, clients, problems, [fix]);
    if (rest.length > 0) await applyAdvice(tool, clients, problems, rest);
  }
}

/** `fix` must remove what the report promises, and `fix --cause` must clear a cause exactly if the report says so. */
async function checkPromises(tool, clients, problems) {
  for (const unsafe of [false, true]) {
    const promises = (safety) => safety === "safe" || (unsafe && safety === "unsafe");
    const promised = problems.filter(({ fix }) => promises(fix?.safety));
    const after = await problemsOf((await fixTool(tool, { clients, unsafe })).tool, clients);
    expect
      .soft(promised.filter((each) => isIn(after, each)).map(nameOf), `left by fix, unsafe: ${unsafe}`)
      .toEqual([]);
    if (!unsafe) expect.soft(added(problems, after).map(nameOf), "added by fix").toEqual([]);
    for (const { id, fix, findings } of groupCauses(problems)) {
      const own = findings.map((index) => problems[index]);
      // With inlining, a fix may conflict only with that of another cause, which `--cause` does not apply.
      const hasRefs = problems.some(({ cause }) => cause === "unfollowed-ref");
      if (hasRefs && own.some(({ noFix }) => noFix?.reason === "conflict")) continue;
      // Or it may need that other fix first, and then says so.
      if (own.some(({ fix }) => fix?.explanation.includes("other fixes first"))) continue;
      const left = problemsIn((await fixTool(tool, { clients, unsafe, cause: id })).left);
      expect.soft(left.length === 0, `${tool.name}: --cause ${id}, unsafe: ${unsafe}`).toBe(promises(fix));
    }
  }
}

async function checkCatalog(text, profile) {
  for (const tool of readCatalog(text).tools) {
    const clients = clientsOf(tool, CLIENT_IDS.includes(profile) ? [...clientsOf(tool), profile] : undefined);
    const { findings } = await inlineRunner.run("checkTool", { tool, setup: { converter: none }, clients });
    const problems = problemsIn(findings);
    for (const { fix, noFix } of problems) count(fix?.safety ?? noFix?.reason ?? "no-patch");
    if (!problems.some(({ fix }) => fix)) continue;
    await checkAdvice(tool, clients, problems);
    await checkPromises(tool, clients, problems);
  }
}

test.each(jsonFilesIn("catalogs"))("catalogs/%s", (file) => checkCatalog(readText("catalogs", file)));
test.each(jsonFilesIn("repro", "python"))("repro/python/%s", (file) =>
  checkCatalog(readText("repro", "python", file)),
);

describe.each(["reports", "field-reports", "open-reports"])("%s", (folder) => {
  test.each(jsonFilesIn(folder))("%s", (file) => {
    const { catalog, profile } = readJson(folder, file);
    return checkCatalog(JSON.stringify(catalog), profile);
  });
});
