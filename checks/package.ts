/**
 * Usage: npm run check:package [-- --git]. Installs the package in an empty folder, from `npm pack` or else from a
 * git URL of the last commit, beside the lowest zod that it claims, and uses it as a user would.
 */
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { peerDependencies } from "../package.json";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const LOWEST_ZOD = peerDependencies.zod.replace("^", "");
const folder = mkdtempSync(join(tmpdir(), "wiretype-package-"));

const USER_CODE = `import { analyze, type Finding, readCatalog, simulate } from "wiretype";
import { toZod } from "wiretype/zod";
import type { ZodType } from "zod";

const inputSchema = { type: "object", properties: { at: { anyOf: [{ type: "object" }, { type: "null" }] }, n: {} }, required: ["n"] };
const schema: ZodType = toZod(inputSchema, { dialect: "draft-07" });
// @ts-expect-error There is no such dialect, which shows that the types are not \`any\`.
const misuse = () => toZod(inputSchema, { dialect: "draft-99" });
const catalog = readCatalog(JSON.stringify({ name: "a", inputSchema }));
const findings: Finding[] = (await analyze(catalog)).findings;
const { outcome } = await simulate(catalog, { tool: "a", args: { n: 1 }, converter: "faithful" });
const verdicts = [{ n: 1, at: {} }, { n: 1, at: "{}" }, {}].map((args) => schema.safeParse(args).success);
console.log(JSON.stringify([verdicts, findings.length > 0, outcome]));
`;

function run(command: string, args: string[], { cwd = folder, status = 0 } = {}): string {
  const result = spawn.sync(command, args, { cwd, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.equal(result.status, status, `${command} ${args.join(" ")}\n${result.stdout}\n${result.stderr}`);
  return result.stdout;
}

const installed = (path: string): string => join(folder, "node_modules", path);

function install(): void {
  let source = `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;
  if (!process.argv.includes("--git")) {
    const [{ filename }] = JSON.parse(
      run("npm", ["pack", "--json", "--pack-destination", folder], { cwd: ROOT }),
    );
    source = `./${filename}`;
  }
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--no-audit", "--no-fund", "--save-exact", source, `zod@${LOWEST_ZOD}`]);
  assert.equal(JSON.parse(readFileSync(installed("zod/package.json"), "utf8")).version, LOWEST_ZOD);
  for (const name of ["react", "monaco-editor", "wiretype/node_modules/zod"])
    assert(!existsSync(installed(name)), `${name} is installed`);
  copyFileSync(join(ROOT, "public/examples/document-editor.json"), join(folder, "tools.json"));
}

function checksCatalog(): void {
  const errorsWith = (status: number, ...flags: string[]): unknown[] => {
    const { findings } = JSON.parse(
      run(installed(".bin/wiretype"), ["check", "tools.json", "--format", "json", ...flags], { status }),
    );
    return findings.filter(
      ({ severity, rule }: Record<string, string>) => severity === "error" || rule === "analysis/stopped",
    );
  };
  assert.notDeepEqual(errorsWith(1, "--converter", "opaque"), []);
  for (const sdk of ["1", "2"])
    assert.deepEqual(errorsWith(0, "--converter", "faithful", "--client", "spec", "--sdk", sdk), []);
}

function typeChecksAndRuns(): void {
  writeFileSync(join(folder, "use.ts"), USER_CODE);
  run(join(ROOT, "node_modules/.bin/tsc"), [
    "use.ts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  ]);
  assert.deepEqual(JSON.parse(run(process.execPath, ["use.js"])), [[true, false, false], true, "delivered"]);
}

async function servesPlayground(): Promise<void> {
  const server = spawn(
    process.execPath,
    [installed("wiretype/dist/node/cli.js"), "tools.json", "--port", "0", "--no-open"],
    { cwd: folder },
  );
  try {
    assert(server.stdout);
    const url = String(
      (await once(server.stdout, "data", { signal: AbortSignal.timeout(30_000) }))[0],
    ).trim();
    const page = await (await fetch(url)).text();
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
    assert(script && page.includes("wiretype-session"), "The page has no script or no session.");
    assert.equal((await fetch(new URL(script, url))).status, 200);
    assert.match(await (await fetch(`${url}session.json`)).text(), /add_comment/);
  } finally {
    server.kill();
  }
}

const STEPS = {
  [`installs beside zod ${LOWEST_ZOD}`]: install,
  "runs check": checksCatalog,
  "gives type-checked imports": typeChecksAndRuns,
  "serves the playground": servesPlayground,
};

try {
  for (const [name, step] of Object.entries(STEPS)) {
    await step();
    console.log(`The package ${name}.`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
