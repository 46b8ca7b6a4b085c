import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { serverSource } from "../src/cli/testing/planted-server.ts";
import { SERVER_STARTERS } from "../src/sandbox/starters.ts";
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

test("a review's link opens on the review, and a row's link on its change", async ({
  visit,
  baseURL,
}, testInfo) => {
  const others = Object.fromEntries(
    Array.from({ length: 60 }, (_, index) => [`note${index}`, { type: "string" }]),
  );
  mkdirSync(testInfo.outputDir, { recursive: true });
  const [old, current] = ["number", "integer"].map((type) => {
    writeFileSync(
      testInfo.outputPath(`${type}.json`),
      JSON.stringify([toolOf("pot", { ...others, size: { type } })]),
    );
    return testInfo.outputPath(`${type}.json`);
  });
  const flags = [current, "--against", old, "--base", baseURL as string];
  const { findings } = JSON.parse(wiretype("check", ...flags, "--format", "json"));
  const app = await visit(findings[0].link);
  await app.expectOutcome("rejected", "old schema delivered");
  const diff = app.page.getByTestId("schema-diff");
  await expect(diff.locator(".view-line", { hasText: '"number"' })).toBeInViewport();
  await expect(diff.locator(".view-line", { hasText: '"integer"' })).toBeInViewport();

  await app.page.goto(wiretype("link", ...flags).trim());
  await expect(app.page.getByTestId("review")).toContainText("Major release");
});

test("a link from the page replays in the CLI, with the same findings", async ({ app }) => {
  const link = await app.share("Copy link to the whole catalog");
  const pane = await app.findings();
  expect(JSON.parse(wiretype("simulate", link, "--format", "json")).outcome).toBe("altered");

  const { findings, causes } = JSON.parse(wiretype("check", link, "--format", "json"));
  await app.button(/^\d+ notes?,/, pane).click();
  const shown = await pane
    .locator("[data-cause]")
    .evaluateAll((cards) => cards.map(({ dataset }) => ({ ...dataset })));
  expect(shown.map(({ cause }) => cause)).toEqual(causes.map(({ id }) => id));
  const rules = shown.flatMap((card) => card.rules?.split(" "));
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

test("a pasted zod 3 server gets the same verdict from the CLI", async ({ app, page }) => {
  await app.paste('server.tool("sow", { rows: z.number().default(3).optional(), seed: z.any() }, sow);');
  await app.select("zod").selectOption("3");
  await app.expectNoVerdict("has not run yet");
  await expect(page.locator("iframe")).toHaveCount(0);
  await app.button("Run").click();
  await expect(app.tools).toHaveText([/sow/]);
  await app.replaceText("payload", "{}");
  await app.expectOutcome("delivered");
  await expect(page.getByTestId("payload")).not.toContainText("rows");
  const link = await app.share("Copy link to this tool");
  const replay = (command: string) =>
    JSON.parse(wiretype(command, link, "--run-link-code", "--format", "json"));
  expect(replay("simulate").outcome).toBe("delivered");
  expect(replay("check").findings).toContainEqual(
    expect.objectContaining({ rule: "zod/default-ignored", position: { line: 1, column: 22 } }),
  );
});

test("with --inside and --against, the page gives the review of the command line", async ({
  visit,
}, testInfo) => {
  mkdirSync(testInfo.outputDir, { recursive: true });
  const [file, snapshot] = [testInfo.outputPath("notes.mjs"), testInfo.outputPath("tools.json")];
  const save = (title: string): void => {
    const tools = `server.registerTool("add", { inputSchema: { title: ${title} } }, handler);`;
    writeFileSync(file, serverSource({ sdk: 1, zod: 4, module: "esm" }, tools));
  };
  const [command, options] = [["--", process.execPath, file], { cwd: testInfo.outputDir }];
  save("z.string()");
  spawnSync(process.execPath, [resolve(CLI), "snapshot", "--output", snapshot, ...command], options);
  save("z.string().max(3)");
  const flags = ["--inside", "--against", snapshot, "--port", "0", "--no-open"];
  const server = spawn(process.execPath, [resolve(CLI), ...flags, ...command], options);
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const { page } = await visit(/http:\S+/.exec(line)?.[0] as string);
    await page.getByRole("button", { name: "Show change" }).click();
    await expect(page.getByTestId("call-outcome")).toContainText(/old schema delivered\s+now rejected/);
    await page.goBack();

    save("z.string(), due: z.date()");
    await expect(page.getByTestId("review")).toContainText("whole server unusable in every client");
    await expect(page.getByTestId("review")).not.toContainText("is gone");
    await page.getByRole("button", { name: "Show change" }).click();
    await expect(page.getByTestId("schema-diff")).toContainText("Now: not listed");
    await page.close();
  } finally {
    server.kill();
  }
});

test("with --inside, the page shows lines, uses the server's validators and follows edits; its link says what it lacks", async ({
  visit,
  baseURL,
  browserErrors,
}, testInfo) => {
  mkdirSync(testInfo.outputDir, { recursive: true });
  const file = testInfo.outputPath("notes.mjs");
  const code = SERVER_STARTERS[0].code.replace(/import \{ saveNote.*/, "");
  writeFileSync(file, code);
  const server = spawn(process.execPath, [
    CLI,
    "--inside",
    "--port",
    "0",
    "--no-open",
    "--",
    process.execPath,
    file,
  ]);
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const app = await visit(/http:\S+/.exec(line)?.[0] as string);
    const labels = code.split("\n").findIndex((text) => text.includes("labels:")) + 1;
    await expect(await app.finding("zod/keys-stripped")).toContainText(`notes.mjs:${labels}`);

    await app.view("Schema");
    await app.replaceText("payload", '{"title": "a", "slug": "two words", "labels": {}}');
    await app.expectOutcome("rejected", "slug");

    const { hash } = new URL(await app.share("Copy link to this tool"));

    // This edit changes nothing that is published.
    writeFileSync(file, code.replace('!slug.includes(" ")', "true"));
    await app.expectOutcome("delivered");

    writeFileSync(file, code.replace('"create_note"', '"add_note"'));
    await expect(app.tools.filter({ hasText: "add_note" })).toHaveAttribute("aria-selected", "true");
    await app.expectOutcome("rejected", "slug");

    writeFileSync(file, `throw new Error("Half an edit");\n${code}`);
    await expect(app.alert("does not start after your edit")).toContainText("Half an edit");
    await app.expectNoVerdict("not running");
    await app.view("Summary");
    const stopped = app.page.locator("[data-cause=unchecked]");
    await expect(stopped).toContainText("an error at its start");
    await expect(stopped).not.toContainText(/tool-timeout|notes\.mjs/);

    writeFileSync(file, code.replace("z.object({})", "z.tuple([z.string(), z.string()])"));
    await app.paste(
      "Invalid schema for function 'create_note': [{'type': 'string'}, {'type': 'string'}] is not of type 'object', 'boolean'.",
    );
    const answer = app.page.getByTestId("explanation");
    await expect(answer).toContainText(`notes.mjs:${labels}`);
    await expect(answer).toContainText("z.array(…).length(2)");

    writeFileSync(file, code.replace(/(slug|labels|outputSchema):.*/g, ""));
    await app.view("Summary");
    await expect(app.page.getByRole("heading", { name: "Nothing breaks in ordinary use." })).toBeVisible();
    await expect(app.error).toHaveCount(0);

    await app.page.close();
    // The browser logs each request that found the server down.
    expect(browserErrors.splice(0).filter((error) => !error.includes("502"))).toEqual([]);
    const other = await visit(`${baseURL}${hash}`);
    await expect(other.page.getByText("holds only what its server published")).toBeVisible();
    await other.expectOutcome("delivered");
  } finally {
    server.kill();
  }
});
