import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useCli } from "./testing/build.ts";
import { serverSource } from "./testing/planted-server.ts";

// The other kinds of server, and each way to fail, are in checks/fix-inside.test.ts.
const cli = useCli();
const path = join(cli.folder, "server.js");
const SERVER = ["--", "node", "server.js"];

const source = (labels, point, due) =>
  `\uFEFF${serverSource(
    { sdk: 1, zod: 3, module: "esm" },
    `const Labels = ${labels}; // Étiquettes 🏷
server.registerTool("create", { inputSchema: { labels: Labels.describe("Labels"), at: ${point}.describe("Position") } }, handler);
server.registerTool("update", { inputSchema: { labels: Labels.optional(), due: ${due} } }, handler);`,
  )}`.replaceAll("\n", "\r\n");
const PLANTED = source("z.object({})", "z.tuple([z.number(), z.number()])", "z.date()");
const SAFE = ["z.object({}).catchall(z.unknown())", "z.array(z.number()).length(2)"];

test("the diff has the safe edits, applies with git, and changes no file", async () => {
  cli.write("server.js", PLANTED);
  const { mtimeMs } = statSync(path);
  const { stdout, stderr, code } = await cli.run(["fix", "--inside", ...SERVER]);
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/Left update \/properties\/due: .* `--unsafe-fixes` does it/);
  expect(stderr).toContain("Edits: 2. Not tried");
  expect(statSync(path).mtimeMs).toBe(mtimeMs);
  execFileSync("git", ["apply"], { cwd: cli.folder, input: stdout, stdio: "pipe" });
  expect(readFileSync(path, "utf8")).toBe(source(...SAFE, "z.date()"));
});

test("`--write --unsafe-fixes` makes every edit", async () => {
  cli.write("server.js", PLANTED);
  const { stderr, code } = await cli.run(["fix", "--inside", "--write", "--unsafe-fixes", ...SERVER]);
  expect(code, stderr).toBe(0);
  expect(stderr).not.toContain("Left");
  expect(stderr).toContain("Edits: 3. The restarted server no longer has what they fix.");
  expect(readFileSync(path, "utf8")).toBe(
    source(...SAFE, "z.string().datetime({ offset: true }).transform((text) => new Date(text))"),
  );
});

test("the command in a report shows the edits that it counts, and hides a secret in them", async () => {
  const secret = "sk-test-4f9a81c2e7d3b6054a1f";
  cli.write(
    "server.js",
    source(`z.object({}) /* ${secret} */`, "z.string()", "z.tuple([z.number(), z.number()])"),
  );
  const options = { env: { API_KEY: secret } };
  const report = await cli.run(["check", "--inside", ...SERVER], options);
  const [, command] = /2 safe fixes\. To see the diff, .*`wiretype (.*?)`/.exec(report.stdout);
  const { stdout, stderr } = await cli.run([...command.split(" "), ...SERVER], options);
  expect(command).not.toContain("--unsafe-fixes");
  expect(stderr).toContain("Edits: 2.");
  expect(stderr).toContain("A secret is hidden in the diff");
  expect(stdout).toMatch(/^\+const Labels = .*catchall.*\[hidden\]/m);
  expect(stdout + stderr).not.toContain(secret);
});

test("the advice for a union is printed once, not for each branch", async () => {
  cli.write(
    "server.js",
    serverSource(
      { sdk: 1, zod: 4, module: "esm" },
      'server.registerTool("a", { inputSchema: { rank: z.union([z.literal(1), z.literal(2), z.literal(3)]) } }, handler);',
    ),
  );
  const { stderr } = await cli.run(["fix", "--inside", "--client", "all", ...SERVER]);
  expect(stderr.match(/^Left .*consecutive integers/gm), stderr).toHaveLength(1);
});

test("an edit that ends an error is kept, and the warning that the error hid is reported", async () => {
  const tool = `server.registerTool("book", { inputSchema: {
    stay: z.object({ from: z.date(), to: z.date() }).refine((stay) => stay.from < stay.to, "from must be before to"),
  } }, handler);`;
  cli.write("server.js", serverSource({ sdk: 1, zod: 3, module: "esm" }, tool));
  const { stderr, code } = await cli.run(["fix", "--inside", "--write", "--unsafe-fixes", ...SERVER]);
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/^Uncovered warning at book \/properties\/stay: .*from must be before to/m);
  expect(readFileSync(path, "utf8")).not.toContain("z.date()");
});

test("a finding that an edit ends too is not left to the user", async () => {
  const tool = `const schema = z.object({ at: z.date() });
  const inputSchema = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  server.server.registerCapabilities({ tools: {} });
  const { ListToolsRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [{ name: "book", inputSchema }] }));`;
  cli.write("server.js", serverSource({ sdk: 1, zod: 4, module: "esm" }, tool));
  const fix = async (...flags) =>
    (await cli.run(["fix", "--inside", "--unsafe-fixes", ...flags, ...SERVER])).stderr;
  expect(await fix()).not.toContain("Left");
  const written = await fix("--write");
  expect(written).toContain("Fixed (unsafe) book /properties/at");
  expect(written).not.toContain("Left");
});
