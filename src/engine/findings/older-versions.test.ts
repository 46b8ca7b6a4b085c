import { describe, expect, onTestFinished, test } from "vitest";
import { readCatalog } from "../catalog/read.ts";
import { releasesBefore } from "../clients/history.ts";
import { clientIdProblem, pin } from "../clients/ids.ts";
import { loadAllStages } from "../clients/load.ts";
import { RELEASES, releasesOf } from "../clients/releases.ts";
import { fixTool } from "../fixes/fix-tool.ts";
import { checkReport } from "../report/check-report.ts";
import { ROOT_UNION } from "../rules/common-examples.ts";
import { arg, catalogText, input, outputs } from "../rules/examples.ts";
import { analyze, simulate } from "../run/library.ts";
import { loadRules } from "../run/rules.ts";
import { shrinkFinding } from "./shrink.ts";

const PRODUCT = "Claude Code";
const RULE = "claude-code/boolean-list-rejected";
const catalog = readCatalog(catalogText(arg(true)));
const { rules } = (await loadAllStages()).find(({ label }) => label === PRODUCT);

async function findingsFor(...clients) {
  const { findings } = await analyze(catalog, { clients });
  return findings.filter(({ rule }) => rule === RULE);
}

const reportFor = async (client, policy) =>
  checkReport({ findings: await findingsFor(client), clients: [client], tools: catalog.tools }, policy);

describe("a problem that the newest version lacks", () => {
  test("is a warning with its range, and an example call that replays", async () => {
    const [finding, ...others] = await findingsFor("claude-code");
    expect(others).toEqual([]);
    expect(finding).toMatchObject({
      severity: "warning",
      client: "claude-code@2.1.273",
      versions: "up to 2.1.273",
    });
    expect(finding.message).toMatch(/^Claude Code up to 2\.1\.273 /);
    const { tool, witness } = await shrinkFinding(catalog.tools[0], finding);
    expect(tool.description).toBeUndefined();
    const replay = (client) => simulate({ tools: [tool] }, { tool: tool.name, args: witness, client });
    expect((await replay(finding.client)).outcome).toBe("blocked");
    expect((await replay("claude-code")).outcome).toBe("delivered");
  });

  test("is an error in a pinned version that has it, and absent from one that does not", async () => {
    const found = await findingsFor("claude-code@2.1.233", "claude-code@2.1.274");
    expect(found.map(({ client, severity }) => [client, severity])).toEqual([
      ["claude-code@2.1.233", "error"],
    ]);
  });

  test("is a note once its last version is more than six months older than the newest", async () => {
    const dates = RELEASES[PRODUCT];
    onTestFinished(() => {
      RELEASES[PRODUCT] = dates;
    });
    const newest = releasesOf(PRODUCT).at(-1);
    const severityOn = async (date) => {
      RELEASES[PRODUCT] = { ...dates, "2.1.273": "2026-09-15", [newest]: date };
      return (await findingsFor("claude-code"))[0].severity;
    };
    expect([await severityOn("2027-03-15"), await severityOn("2027-03-16")]).toEqual(["warning", "info"]);
  });

  test("leaves the client usable, even if its rule is made an error", async () => {
    const { usability, causes } = await reportFor("claude-code", { rules: [{ id: RULE, level: "error" }] });
    expect(usability).toMatchObject([{ level: "risky", clients: ["claude-code"] }]);
    expect(causes[0].message).toContain("Claude Code up to 2.1.273");
  });

  test("is covered by a baseline's entry for the bare id, which stays as it is", async () => {
    const entry = {
      tool: "my_tool",
      schema: "input",
      pointer: "/properties/value",
      rule: RULE,
      client: "claude-code",
    };
    for (const client of ["claude-code", "claude-code@2.1.233"]) {
      const { findings, baseline } = await reportFor(client, { baseline: [{ ...entry, severity: "error" }] });
      expect([findings, baseline.stale], client).toEqual([[], []]);
    }
    expect((await reportFor("claude-code", { baseline: [] })).baseline.updated).toMatchObject([entry]);
  });

  test.each([
    ["a boolean output property", outputs(true, {}).flags, false],
    ["a root union", ROOT_UNION.flags, true],
  ])("is fixed: %s", async (_, { tools }, unsafe) => {
    const errorsOf = async (tool) => {
      const { findings } = await analyze({ tools: [tool] }, { clients: ["claude-code@2.1.233"] });
      return findings.filter(({ severity }) => severity === "error");
    };
    expect(await errorsOf(tools[0])).toHaveLength(1);
    expect(await errorsOf((await fixTool(tools[0], { clients: ["claude-code"], unsafe })).tool)).toEqual([]);
  });
});

test("a bare id reports every problem of every listed version, on the examples of all its rules", async () => {
  const entries = (await loadRules()).filter(({ id }) => rules.some((rule) => rule.id === id));
  const texts = new Set(entries.map(({ examples }) => catalogText({ ...examples, ...examples.flags })));
  const versions = releasesOf(PRODUCT).map((release) => pin("claude-code", release));
  for (const text of texts) {
    const problemsOf = async (clients) => {
      const { findings } = await analyze(readCatalog(text), { clients });
      const problems = findings.filter(({ severity }) => severity !== "info");
      return new Set(problems.map(({ rule, schema, pointer }) => `${rule} ${schema} ${pointer}`));
    };
    expect(await problemsOf(["claude-code"]), text.slice(0, 300)).toEqual(await problemsOf(versions));
  }
});

test("a released baseline covers a rule that is now one rule in older versions and another in the newest", async () => {
  const { tools } = input({ properties: {} });
  const clients = ["claude-code"];
  const findings = (await analyze({ tools }, { clients })).findings.filter(
    ({ stage }) => stage === "claude-code",
  );
  expect(findings.map(({ versions }) => versions)).toEqual([undefined, "up to 2.1.348"]);
  const entry = {
    tool: "my_tool",
    schema: "input",
    pointer: "",
    rule: "claude-code/list-rejected",
    client: "claude-code",
    severity: "error",
  };
  expect(checkReport({ findings, clients, tools }, { baseline: [entry] }).findings).toEqual([]);
});

test("the last version before each change is listed", () => {
  const patch = (version) => Number(version.split(".")[2]);
  const changes = rules.flatMap(({ versions: { added, changed = [], removed } = {} }) => [
    added,
    ...changed,
    removed,
  ]);
  for (const change of changes.filter((each) => /^\d/.test(each))) {
    const [last] = releasesBefore(PRODUCT, { added: change });
    // A number was skipped once: there is no 2.1.279.
    expect(patch(change) - patch(last), change).toBeLessThanOrEqual(2);
  }
});

test("nothing is observed in a version after the last recording", async () => {
  const plain = readCatalog(catalogText(arg({ type: "string" })));
  const certaintyIn = async (client) =>
    (await simulate(plain, { tool: "my_tool", args: { value: "a" }, client })).certainty;
  expect(await certaintyIn("claude-code@2.1.233")).toBe("observed");
  expect(await certaintyIn("claude-code@9.0.0")).toBe("inferred");
});

test.each([
  ["claude-code@2.1", /whole version, as in claude-code@2\./],
  ["claude-code@", /whole version/],
  ["claude-code@latest", /whole version/],
  ["claude-code@2.1.233@1", /whole version/],
  ["claude-code@2.1.99", /oldest modelled version of Claude Code is 2\.1\.190/],
  ["cursor@1.0.0", /Only one version of Cursor/],
  ["claude@2.1.233", /Choose from: spec/],
])("%s is rejected", async (id, message) => {
  expect(clientIdProblem(id)).toMatch(message);
  await expect(analyze(catalog, { clients: [id] })).rejects.toThrow(message);
});
