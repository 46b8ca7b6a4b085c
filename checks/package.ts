/**
 * Usage: npm run check:package [-- --git]. Installs the package, from `npm pack` or else from a git URL of the
 * last commit, in projects with several versions of zod and with none, and uses it as a user would.
 */
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { OLDEST_ZOD } from "../src/engine/to-zod/zod/version.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MAX_MEGABYTES = 15;
const temporary = mkdtempSync(join(tmpdir(), "wiretype-package-"));

type Step = (project: string) => void | Promise<void>;

function run(cwd: string, command: string, args: string[], status = 0): { stdout: string; stderr: string } {
  const result = spawn.sync(command, args, { cwd, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.equal(result.status, status, `${command} ${args.join(" ")}\n${result.stdout}\n${result.stderr}`);
  return result;
}

function wiretype(project: string, args: string[], status = 0): string {
  return run(project, join(project, "node_modules/.bin/wiretype"), args, status).stdout;
}

function packageSource(): string {
  if (process.argv.includes("--git")) return `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;
  const [{ filename }] = JSON.parse(
    run(ROOT, "npm", ["pack", "--json", "--pack-destination", temporary]).stdout,
  );
  return join(temporary, filename);
}

/** A project that has its zod before it installs the package, with the programs of checks/package/. */
function install(source: string, zod: string | undefined): string {
  const project = join(temporary, zod ?? "none");
  mkdirSync(project);
  const dependencies = { wiretype: source, zod };
  writeFileSync(
    join(project, "package.json"),
    JSON.stringify({ private: true, type: "module", dependencies }),
  );
  run(project, "npm", ["install", "--no-audit", "--no-fund", "--prefer-offline"]);
  cpSync(join(ROOT, "checks/package"), project, { recursive: true });
  cpSync(join(ROOT, "public/examples/document-editor.json"), join(project, "tools.json"));
  return project;
}

const staysSmall: Step = (project) => {
  const modules = join(project, "node_modules");
  assert.deepEqual(
    readdirSync(modules).filter((name) => !name.startsWith(".")),
    ["wiretype", "zod"],
  );
  const files = readdirSync(join(modules, "wiretype"), { recursive: true, encoding: "utf8" });
  const megabytes =
    files.reduce((sum, file) => sum + statSync(join(modules, "wiretype", file)).size, 0) / 1e6;
  console.log(`  It adds ${megabytes.toFixed(1)} MB.`);
  assert(megabytes <= MAX_MEGABYTES);
};

const runsCheck: Step = (project) => {
  const errorsWith = (status: number, ...flags: string[]): unknown[] =>
    JSON.parse(
      wiretype(project, ["check", "tools.json", "--format", "json", ...flags], status),
    ).findings.filter(
      ({ severity, rule }: Record<string, string>) => severity === "error" || rule === "analysis/stopped",
    );
  assert.notDeepEqual(errorsWith(1, "--converter", "opaque"), []);
  for (const sdk of ["1", "2"])
    assert.deepEqual(errorsWith(0, "--converter", "faithful", "--client", "spec", "--sdk", sdk), []);
};

const leavesSettingsAlone: Step = (project) => {
  run(project, process.execPath, ["settings.js"]);
};

const saysZodIsTooOld: Step = (project) => {
  const { stderr } = run(
    project,
    process.execPath,
    ["--input-type=module", "-e", 'import "wiretype/zod"'],
    1,
  );
  assert.match(stderr, /Error: wiretype\/zod needs zod 4\.\d+ or later, but this project has zod [34]/);
};

function emitsOwnConverter(project: string, sdk: string): void {
  const flags = ["--converter", "./own.js", "--client", "spec", "--sdk", sdk];
  assert.match(wiretype(project, ["emit", "tools.json", ...flags]), /Described by the host's zod/);
}

const takesOwnConverter: Step = (project) => emitsOwnConverter(project, "1");
/** SDK 2.x itself needs zod 4.2. */
const takesItWithTheNewSdk: Step = (project) => emitsOwnConverter(project, "2");

const givesTypedImports: Step = (project) => {
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022"];
  run(project, join(ROOT, "node_modules/.bin/tsc"), ["typed.ts", ...flags]);
  const { stdout } = run(project, process.execPath, ["typed.js"]);
  assert.deepEqual(JSON.parse(stdout), [[true, false, false], true, "delivered"]);
};

const servesPlayground: Step = async (project) => {
  const cli = join(project, "node_modules/wiretype/dist/node/cli.js");
  const server = spawn(process.execPath, [cli, "tools.json", "--port", "0", "--no-open"], { cwd: project });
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
};

const PROJECTS: [zod: string | undefined, steps: Record<string, Step>][] = [
  ["3.25.76", { runsCheck, leavesSettingsAlone, saysZodIsTooOld }],
  ["4.0.17", { runsCheck, leavesSettingsAlone, saysZodIsTooOld, takesOwnConverter }],
  [
    `${OLDEST_ZOD.major}.${OLDEST_ZOD.minor}.0`,
    { leavesSettingsAlone, takesOwnConverter, takesItWithTheNewSdk, givesTypedImports },
  ],
  [undefined, { staysSmall, runsCheck, givesTypedImports, servesPlayground }],
];

try {
  const source = packageSource();
  for (const [zod, steps] of PROJECTS) {
    const project = install(source, zod);
    console.log(`The package installs in a project with ${zod ? `zod ${zod}` : "no zod"}.`);
    for (const [name, step] of Object.entries(steps)) {
      await step(project);
      console.log(`  It ${name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)}.`);
    }
  }
} finally {
  rmSync(temporary, { recursive: true, force: true, maxRetries: 3 });
}
