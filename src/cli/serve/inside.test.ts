import { once } from "node:events";
import { afterEach, expect, test } from "vitest";
import { useCli } from "../testing/build.ts";
import { expectCleanExit } from "../testing/clean-exit.ts";
import { serverSource } from "../testing/planted-server.ts";

const cli = useCli();
const STRIPPING_TOOL = 'server.registerTool("tag", { inputSchema: { tags: z.object({}) } }, handler);';
const nodeServer = (tools) => [
  "node",
  cli.write("server.js", serverSource({ sdk: 1, zod: 4, module: "esm" }, tools)),
];

afterEach(() => expectCleanExit(cli.folder));

test("the playground's page, and no other, gets the lines and the validators", async () => {
  cli.write("site/index.html", "<head></head>");
  const child = cli.start(["--inside", "--no-open", "--port", "0", "--", ...nodeServer(STRIPPING_TOOL)]);
  try {
    const { origin } = new URL(String(await once(child.stdout, "data")));
    const post = (body, from = origin) =>
      fetch(`${origin}/inside/converter`, { method: "POST", headers: { origin: from }, body });
    expect(await (await fetch(origin)).text()).toContain("wiretype-inside");
    const [{ parts }] = (await (await fetch(`${origin}/inside/status`)).json()).tools;
    expect(parts[1]).toMatchObject({ key: "tags", sites: [{ file: "server.js", line: 12 }] });

    const call = JSON.stringify({
      kind: "call",
      tool: { name: "tag", inputSchema: {} },
      options: {},
      args: { tags: { a: "b" } },
    });
    expect((await (await post(call)).json()).verdict).toEqual({ accepted: true, received: { tags: {} } });
    expect((await post(call, "http://localhost:1")).status).toBe(403);
    expect((await post("{")).status).toBe(400);
    expect((await post('{"kind":"call","tool":{},"options":{}}')).status).toBe(400);
  } finally {
    child.kill("SIGINT");
    await once(child, "exit");
  }
});

test("the playground restarts the server after each edit of a file that it loaded, even one that failed it", async () => {
  cli.write("site/index.html", "<head></head>");
  cli.write("limit.js", "export default 1;");
  const server = (from) =>
    nodeServer(`import limit from "${from}";
    server.registerTool("set", { inputSchema: { n: z.number().refine((n) => n <= limit) } }, handler);`);
  const child = cli.start(["--inside", "--no-open", "--port", "0", "--", ...server("./limit.js")]);
  try {
    const { origin } = new URL(String(await once(child.stdout, "data")));
    const status = async () => (await fetch(`${origin}/inside/status`)).json();
    const body = JSON.stringify({
      kind: "call",
      tool: { name: "set", inputSchema: {} },
      options: {},
      args: { n: 2 },
    });
    const accepts = async () => {
      const reply = await fetch(`${origin}/inside/converter`, { method: "POST", headers: { origin }, body });
      return reply.ok ? (await reply.json()).verdict.accepted : "not running";
    };
    const failureAfter = async (edit) => {
      const { id } = await status();
      edit();
      await expect.poll(async () => (await status()).id, { timeout: 30_000 }).not.toBe(id);
      return (await status()).failure;
    };
    expect(await accepts()).toBe(false);

    cli.write("other.cjs", "module.exports = ;");
    expect(await failureAfter(() => server("./other.cjs"))).toMatch(/does not start.*SyntaxError/s);
    expect(await accepts()).toBe("not running");

    expect(await failureAfter(() => cli.write("other.cjs", "module.exports = 2;"))).toBeUndefined();
    expect(await accepts()).toBe(true);

    const missing = await failureAfter(() => server("./new/deep/limit.js"));
    expect(missing).toMatch(/on stderr:\n +Error \[ERR_MODULE_NOT_FOUND\]: Cannot find module/);
    expect(missing).not.toMatch(/\n +at |Node\.js v/);
    expect(await failureAfter(() => cli.write("new/deep/limit.js", "export default 1;"))).toBeUndefined();
    expect(await accepts()).toBe(false);
  } finally {
    child.kill("SIGINT");
    await once(child, "exit");
  }
});
