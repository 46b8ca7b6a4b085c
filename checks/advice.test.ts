// Applies the advice of every error and warning in the real catalogs and reports, and compares it with `fix`.
import { describe, expect, test } from "vitest";
import { getOrCreate } from "../src/engine/cache/memoize.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { CAUSES } from "../src/engine/causes/index.ts";
import { TOOL_LOSSES } from "../src/engine/causes/types.ts";
import { CLIENT_IDS, clientLabel, DEFAULT_CLIENTS } from "../src/engine/clients/ids.ts";
import { analyzeTool } from "../src/engine/findings/analyze-tool.ts";
import { isSameFinding, kindOf, matchFindings } from "../src/engine/findings/identity.ts";
import { applyEdits, innermost, withChange } from "../src/engine/fixes/edits.ts";
import { fixTool } from "../src/engine/fixes/fix-tool.ts";
import { fixTarget, withFix } from "../src/engine/fixes/target.ts";
import { none } from "../src/engine/hosts/converters/none.ts";
import { valueAt } from "../src/engine/json/pointer.ts";
import { groupBy, uniqueBy } from "../src/engine/lists.ts";
import { adviceText, countFixes } from "../src/engine/report/advice.ts";
import { groupCauses } from "../src/engine/report/causes.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { checkWhole, clientsOf } from "../src/engine/run/whole.ts";
import { useCounts } from "./counts.ts";
import { jsonFilesIn, readJson, readText } from "./data.ts";
import { siteOf, waysForCatalog, waysForTool } from "./follow-advice.ts";

/** A tool's fixes for one cause are applied one at a time up to this number. The rest are applied together. */
const MAX_ALONE = 3;

const count = useCounts("advice");
const problemsIn = (findings) => findings.filter(({ severity }) => severity !== "info");
const errorsIn = (findings) => findings.filter(({ severity }) => severity === "error");
const nameOf = ({ tool, rule, pointer, client }) => `${tool}: ${rule} for ${client} at "${pointer}"`;
const isIn = (findings, finding) =>
  findings.some((each) => isSameFinding(each, finding) && each.cause === finding.cause);

/** Many findings lead to the same changed tool, so each is checked once. Emptied for each tool of a catalog. */
const known = new Map();
const problemsOf = (tool, clients) =>
  getOrCreate(known, JSON.stringify(tool), async () =>
    problemsIn((await analyzeTool(tool, { clients })).findings),
  );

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

/** Makes the change that a conflict shows. It must help and harm exactly the clients that the sentence names. */
async function checkConflict(tool, clients, problems, finding, sentence) {
  const { tried } = finding.noFix;
  const after = await problemsOf(withChange(tool, tried), clients);
  const fresh = matchFindings(after, problems, kindOf).fresh;
  const harmed = new Set(fresh.map(({ client }) => client));
  const name = `${nameOf(finding)}: ${sentence}`;
  expect.soft(isIn(after, finding), name).toBe(false);
  expect.soft(harmed, name).toEqual(new Set(tried.sideEffect.harmed));
  for (const client of harmed) expect.soft(sentence).toContain(clientLabel(client));
  // Keeping the old form is the other choice. It is offered only if the new form suits this client.
  expect.soft(sentence.includes("Keep the form for the client"), name).toBe(!harmed.has(finding.client));
}

/** Follows the advice for a finding with no fix, in every way that it offers. */
async function checkSentence(tool, clients, problems, finding) {
  let sentence = adviceText(finding);
  if (finding.noFix?.reason === "conflict") {
    // Advice in the author's language may come after the choice.
    const choice = adviceText({ ...finding, idiom: undefined });
    await checkConflict(tool, clients, problems, finding, choice);
    sentence = sentence.slice(choice.length).trim();
    if (!sentence) return;
  }
  const ways = waysForTool(sentence);
  if (ways.length === 0) count("that no change to the schema removes");
  for (const way of ways) {
    for (const changed of [way(siteOf(tool, finding), finding)].flat()) {
      // Findings are compared by the tool's name, which the advice may change.
      const after = (await problemsOf(changed, clients)).map((each) => ({ ...each, tool: tool.name }));
      const name = `${nameOf(finding)}, after ${way.name}`;
      // If a rule's count stays the same, its finding has only moved with the property.
      const amount = (findings) => findings.filter((each) => kindOf(each) === kindOf(finding)).length;
      expect.soft(isIn(after, finding) || amount(after) >= amount(problems), name).toBe(false);
      expect.soft(errorsIn(added(problems, after)).map(nameOf), name).toEqual([]);
    }
  }
}

/** Follows the advice for the findings that are about the whole list. */
async function checkList(catalog, clients) {
  const problemsWith = async (tools) =>
    problemsIn((await checkWhole({ ...catalog, tools }, [], { clients })).findings);
  const problems = await problemsWith(catalog.tools);
  for (const finding of problems) {
    count("about a whole list");
    for (const way of waysForCatalog(adviceText(finding))) {
      const after = await problemsWith(way(catalog.tools));
      expect.soft(isIn(after, finding), nameOf(finding)).toBe(false);
      expect.soft(errorsIn(added(problems, after)).map(nameOf)).toEqual([]);
    }
  }
}

/** `fix` must remove what the report promises, and `fix --cause` must clear a cause exactly if the report says so. */
async function checkPromises(tool, clients, problems) {
  for (const unsafe of [false, true]) {
    const promises = (safety) => safety === "safe" || (unsafe && safety === "unsafe");
    const promised = problems.filter(({ fix }) => promises(fix?.safety));
    const { tool: fixed, applied } = await fixTool(tool, { clients, unsafe });
    const after = await problemsOf(fixed, clients);
    const counted = applied.filter(({ cause }) => !CAUSES[cause].isWaste);
    if (!unsafe) expect.soft(counted.length, `${tool.name}: fixes applied`).toBe(countFixes(problems).safe);
    expect
      .soft(promised.filter((each) => isIn(after, each)).map(nameOf), `left by fix, unsafe: ${unsafe}`)
      .toEqual([]);
    if (!unsafe) expect.soft(added(problems, after).map(nameOf), "added by fix").toEqual([]);
    for (const { id, fix } of groupCauses(problems)) {
      const left = problemsIn((await fixTool(tool, { clients, unsafe, cause: id })).left);
      expect.soft(left.length === 0, `${tool.name}: --cause ${id}, unsafe: ${unsafe}`).toBe(promises(fix));
    }
  }
}

async function checkCatalog(text, profile) {
  const catalog = readCatalog(text);
  const chosen = CLIENT_IDS.includes(profile) ? [...new Set([...DEFAULT_CLIENTS, profile])] : undefined;
  await checkList(catalog, chosen);
  for (const tool of catalog.tools) {
    known.clear();
    const clients = [...new Set([...clientsOf(tool), ...(chosen ?? [])])];
    const { findings } = await inlineRunner.run("checkTool", { tool, setup: { converter: none }, clients });
    const problems = problemsIn(findings);
    for (const finding of problems) {
      count(finding.fix?.safety ?? finding.noFix?.reason ?? "no-patch");
      if (!finding.fix) await checkSentence(tool, clients, problems, finding);
    }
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
