import { once } from "node:events";
import { request } from "node:http";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { restoreCase } from "../../case/stored.ts";
import { CANARY, noteLog } from "../../ui/testing/log.ts";
import { useCli } from "../testing/build.ts";

const { run, start, write } = useCli();
const catalog = (name) => JSON.stringify({ name, inputSchema: {} });

beforeAll(() => {
  write("site/index.html", "<head></head>");
  write("site/assets/a.js", "1");
});

async function serve(...args) {
  const cli = start([...args, "--port", "0", "--no-open"]);
  onTestFinished(() => cli.kill());
  return String((await once(cli.stdout, "data"))[0]).trim();
}

/** `fetch` would normalize the path, and cannot set the Host header. */
async function statusOf(url, options) {
  const [response] = await once(request(url, options).end(), "response");
  return response.resume().statusCode;
}

it("serves the catalog, and notifies the page when its file changes", async () => {
  const url = await serve(write("tools.json", catalog("first")), "--converter", "faithful");
  const served = async () => restoreCase(await (await fetch(`${url}session.json`)).text()).state;
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(url)).text()).toContain('<meta name="wiretype-session"');
  expect(await served()).toMatchObject({
    catalog: catalog("first"),
    catalogName: "tools.json",
    converter: "faithful",
  });

  const events = (await fetch(`${url}session-events`)).body.getReader();
  write("tools.json", catalog("second"));
  expect(Buffer.from((await events.read()).value).toString()).toBe("data: changed\n\n");
  await expect.poll(async () => (await served()).catalog).toBe(catalog("second"));
  await events.cancel();
});

it("serves the site's own files, to its own host name, and nothing else", async () => {
  const url = await serve();
  expect(await (await fetch(url)).text()).toBe("<head></head>");
  expect((await fetch(`${url}assets/a.js?v=1`)).headers.get("content-type")).toMatch(/javascript/);
  expect(await statusOf(url, { headers: { host: "localhost.example" } })).toBe(403);
  expect(await statusOf(url, { method: "POST" })).toBe(405);
  for (const path of ["/session.json", "/../package.json", "/%2e%2e/package.json", "/%"])
    expect(await statusOf(url, { path })).toBe(404);
});

it("says when its port is taken", async () => {
  const { port } = new URL(await serve());
  expect(await run(["--port", port, "--no-open"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("EADDRINUSE"),
  });
});

it("gives the page an earlier log whole, and a link only its tool list", async () => {
  const sources = [write("new.jsonl", noteLog()), "--against", write("old.jsonl", noteLog(2))];
  const { state } = restoreCase(await (await fetch(`${await serve(...sources)}session.json`)).text());
  expect([state.review.catalog, state.omittedLog]).toEqual([noteLog(2), false]);
  const { stdout } = await run(["check", ...sources, "--format", "json", "--base", "http://localhost/"]);
  const links = [(await run(["link", ...sources])).stdout.trim(), JSON.parse(stdout).findings[0].link];
  for (const link of links) expect(JSON.stringify(await decodeCase(link))).not.toContain(CANARY);
});
