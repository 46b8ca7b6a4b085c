// Runs `fix` on the real catalogs. WIRETYPE_CLIENTS names other clients than the default ones, or is "all".
import { expect, test } from "vitest";
import { replaceTools } from "../src/engine/catalog/edit.ts";
import { generatorOf } from "../src/engine/catalog/generator.ts";
import { readCatalog, readLocated } from "../src/engine/catalog/read.ts";
import { CLIENT_IDS } from "../src/engine/clients/ids.ts";
import { analyzeTool } from "../src/engine/findings/analyze-tool.ts";
import { isSameFinding, kindOf } from "../src/engine/findings/identity.ts";
import { fixTool } from "../src/engine/fixes/fix-tool.ts";
import { clientsOf } from "../src/engine/run/whole.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { useCounts } from "./counts.ts";
import { jsonFilesIn, readText } from "./data.ts";

const named = process.env.WIRETYPE_CLIENTS;
const chosen = named === "all" ? CLIENT_IDS : named?.split(",");
const optionsFor = (tool) => ({ clients: clientsOf(tool, chosen) });
const count = useCounts("fixes");
const errorsIn = (findings) => findings.filter(({ severity }) => severity === "error");

async function checkTool(tool, fixed, { applied, left }) {
  const options = optionsFor(tool);
  const before = (await analyzeTool(tool, options)).findings;
  const after = applied.length > 0 ? (await analyzeTool(fixed, options)).findings : before;
  count("patches", applied.length);
  count("errors before", errorsIn(before).length);
  count("errors after", errorsIn(after).length);
  expect
    .soft(
      [...before, ...after].map(({ rule }) => rule),
      tool.name,
    )
    .not.toContain("analysis/stopped");

  for (const finding of after.filter(({ severity }) => severity !== "info")) {
    const about = `${tool.name}: ${finding.rule} at "${finding.pointer}"`;
    const isExplained = left.some((entry) => isSameFinding(entry, finding));
    expect.soft(isExplained, `${about} is neither fixed nor explained`).toBe(true);
    const similar = (findings) =>
      errorsIn(findings).filter((each) => kindOf(each) === kindOf(finding)).length;
    if (finding.severity === "error")
      expect.soft(similar(after), `${about} is a new error`).toBeLessThanOrEqual(similar(before));
  }
  if (applied.length === 0) return;

  const [was, is] = [tool, fixed].map(({ inputSchema }) => createValidator(inputSchema));
  const changed = [...samplesFor(tool), ...samplesFor(fixed)].filter(
    (sample) => was(sample.arguments).valid !== is(sample.arguments).valid,
  );
  expect.soft(changed, `${tool.name}: samples whose verdict changed`).toEqual([]);
  expect.soft((await fixTool(fixed, options)).applied, `${tool.name}: a second run`).toEqual([]);
}

test.each(jsonFilesIn("catalogs"))("fixing %s changes no verdict and adds no error", async (file) => {
  const text = readText("catalogs", file);
  const { tools } = readCatalog(text);
  const results = [];
  for (const tool of tools) results.push(await fixTool(tool, optionsFor(tool)));
  const written = readCatalog(
    replaceTools(readLocated, text, new Map(results.map(({ tool }, index) => [index, tool]))),
  );
  // A tool with problems left still gets advice in its language.
  const generatorsOf = (all) =>
    all.flatMap((tool, index) =>
      results[index].left.length > 0 ? [tool.likelyGenerator ?? generatorOf(tool)] : [],
    );
  expect(generatorsOf(written.tools)).toEqual(generatorsOf(tools));
  for (const [index, result] of results.entries())
    await checkTool(tools[index], written.tools[index], result);
});
