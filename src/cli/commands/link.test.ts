import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { BLANK_CASE } from "../../case/case.ts";
import { decodeCase, encodeCase } from "../../case/codec.ts";
import { storeCase } from "../../case/stored.ts";
import { readCatalog } from "../../index.ts";
import { noteLog } from "../../ui/testing/log.ts";
import { EXAMPLE, useCli } from "../testing/build.ts";
import { bug, healthy, versions } from "../testing/inputs.ts";

const { json, run, write } = useCli();

it("prints a link that holds the case, and replays it with the flags on top", async () => {
  const link = (await run(["link", EXAMPLE, ...bug, "--only-tool"])).stdout.trim();
  const { state } = await decodeCase(link);
  expect([state.tool, readCatalog(state.catalog).tools.length]).toEqual(["add_comment", 1]);
  expect(await json("simulate", link)).toEqual(await json("simulate", EXAMPLE, ...bug));
  expect((await json("simulate", link, "--converter", "faithful")).outcome).toBe("delivered");
});

it("says that a link left out a log, and gives none to a problem of the log's text", async () => {
  const logs = [write("new.jsonl", noteLog()), "--against", write("old.jsonl", noteLog(1))];
  const { stdout: link } = await run(["link", ...logs]);
  expect((await decodeCase(link.trim())).state).toMatchObject({ view: "review", omittedLog: true });
  const note = "left out the calls and results of a log";
  expect((await run(["check", link.trim()])).stdout).toContain(note);
  expect((await run(["check", ...logs])).stdout).not.toContain(note);

  write("new.jsonl", `${noteLog(1)}\n{"jsonrpc":"2.0","id":3,"me`);
  const { findings } = await json("check", ...logs, "--base", "https://example.com/");
  expect(findings.map(({ rule, link }) => [rule, link])).toEqual([["recorded/cut-message", undefined]]);
});

it("replays a case file, and says that its versions differ", async () => {
  const state = { ...BLANK_CASE, catalog: readFileSync(EXAMPLE, "utf8"), converter: "opaque" };
  const { stdout, stderr } = await run(["simulate", write("case.json", storeCase(state, versions))]);
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/^altered/),
    expect.stringContaining("Wiretype 0.0.1"),
  ]);
});

it.each([
  ["own", 'console.log("code ran"); export default (_: unknown) => z.number();'],
  ["own-zod", 'console.log("code ran"); export const healthy = z.object({ q: z.number() });'],
])("runs %s code from a link only when told to", async (converter, code) => {
  const link = `#${await encodeCase({ ...BLANK_CASE, catalog: JSON.stringify(healthy), converter, code: { [converter]: code } }, versions)}`;
  const rejected = await run(["emit", link]);
  expect(rejected).toMatchObject({ code: 2, stderr: expect.stringContaining("--run-link-code") });
  expect(rejected.stderr).not.toContain("code ran");
  expect(
    JSON.parse((await run(["emit", link, "--run-link-code"])).stdout).tools[0].inputSchema.properties.q.type,
  ).toBe("number");
});
