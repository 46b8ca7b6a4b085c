import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const CLI = "dist/node/cli.js";
const wiretype = (...args: string[]) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: "utf8" }).stdout;

test("a link printed by the CLI opens in the page with the same verdict", async ({ visit, baseURL }) => {
  const call = [
    "public/examples/document-editor.json",
    "--converter",
    "loose-object",
    "--client",
    "claude-code",
    "--tool",
    "style_block",
    "--args",
    '{"blockId":"b","size":9}',
  ];
  const { outcome, message } = JSON.parse(wiretype("simulate", ...call, "--format", "json"));
  expect(outcome).toBe("rejected");
  const app = await visit(wiretype("link", ...call, "--base", baseURL as string).trim());
  await app.expectOutcome(outcome, message.replaceAll("`", ""));
});

test("a link from the page replays in the CLI, with the same findings", async ({ app }) => {
  const pane = await app.findings();
  const link = await app.share("Copy link to the whole catalog");
  expect(JSON.parse(wiretype("simulate", link, "--format", "json")).outcome).toBe("altered");

  const { findings } = JSON.parse(wiretype("check", link, "--format", "json"));
  const amount = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  await expect(pane).toContainText(
    `${amount("error")} errors, ${amount("warning")} warnings, ${amount("info")} notes`,
  );
  const rules = await pane
    .locator("[data-rule]")
    .evaluateAll((cards) => cards.map((card) => card.dataset.rule));
  expect(new Set(rules)).toEqual(new Set(findings.map((finding) => finding.rule)));
});

test("the served page opens the file, follows it, and runs pasted code", async ({ visit }, testInfo) => {
  mkdirSync(testInfo.outputDir, { recursive: true });
  const file = testInfo.outputPath("tools.json");
  writeFileSync(file, JSON.stringify([toolOf("sow", {})]));
  const server = spawn(process.execPath, [CLI, file, "--port", "0", "--no-open"]);
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const app = await visit(/http:\S+/.exec(line)?.[0] as string);
    await expect(app.tools).toHaveText([/sow/]);
    writeFileSync(file, JSON.stringify([toolOf("sow", {}), toolOf("reap", {})]));
    await expect(app.tools).toHaveText([/sow/, /reap/]);
    await app.page.getByTestId("own-code").click();
    await app.button("Run").click();
    await expect(app.select("Converter")).toHaveValue("own");
    await app.page.close();
  } finally {
    server.kill();
  }
});
