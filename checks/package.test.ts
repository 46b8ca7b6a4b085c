// Installs the package in projects with several versions of zod and with none, and uses it as a user would.
// It comes from `npm pack`, or from a git URL of the last commit when WIRETYPE_FROM_GIT is set.
// `--inside` is tried on published servers with the current Node, and with each binary in WIRETYPE_NODES.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { OLDEST_ZOD } from "../src/engine/to-zod/zod/version.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MAX_MEGABYTES = 15;
const NODES = [process.execPath, ...(process.env.WIRETYPE_NODES?.split(delimiter).filter(Boolean) ?? [])];
/** Each with its arguments. */
const PUBLISHED_SERVERS = { everything: ["stdio"], filesystem: ["."], memory: [] };
const SERVERS_VERSION = "2026.8.31";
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
  if (process.env.WIRETYPE_FROM_GIT) return `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;
  const [{ filename }] = JSON.parse(
    run(ROOT, "npm", ["pack", "--json", "--pack-destination", temporary]).stdout,
  );
  return join(temporary, filename);
}

/** A new project with these dependencies, and the programs of checks/package/. */
function install(dependencies: Record<string, string | undefined>, ...flags: string[]): string {
  const project = mkdtempSync(join(temporary, "project-"));
  writeFileSync(
    join(project, "package.json"),
    JSON.stringify({ private: true, type: "module", dependencies }),
  );
  run(project, "npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...flags]);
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
  console.log(`package: it adds ${megabytes.toFixed(1)} MB`);
  assert(megabytes <= MAX_MEGABYTES, `It adds more than ${MAX_MEGABYTES} MB.`);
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

let source: string;
beforeAll(() => {
  // Vitest sets it to "test", which would give a development build.
  vi.stubEnv("NODE_ENV", undefined);
  source = packageSource();
});
afterAll(() => rmSync(temporary, { recursive: true, force: true, maxRetries: 3 }));

for (const [zod, steps] of PROJECTS) {
  describe(`in a project with ${zod ? `zod ${zod}` : "no zod"}, the package`, () => {
    let project: string;
    beforeAll(() => {
      project = install({ wiretype: source, zod });
    });
    for (const [name, step] of Object.entries(steps))
      test(
        name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
        () => step(project),
      );
  });
}

// They are other people's programs, so they get no network, no environment and an empty home. That needs Linux.
describe.runIf(process.platform === "linux")("published servers", () => {
  let project: string;
  beforeAll(() => {
    const packages = Object.keys(PUBLISHED_SERVERS).map((name) => `@modelcontextprotocol/server-${name}`);
    const versions = Object.fromEntries(packages.map((name) => [name, SERVERS_VERSION]));
    project = install({ wiretype: source, ...versions }, "--ignore-scripts");
  });

  describe.each(NODES)("with %s", (node) => {
    test.each(Object.entries(PUBLISHED_SERVERS))("`check --inside` reads server-%s", (name, args) => {
      const home = mkdtempSync(join(temporary, "home-"));
      const isolation = ["--map-root-user", "--net", "env", "-i", `HOME=${home}`, `PATH=${dirname(node)}`];
      const check = [
        "node_modules/.bin/wiretype",
        "check",
        "--inside",
        "--format",
        "json",
        "--fail-on",
        "never",
      ];
      const server = [`node_modules/.bin/mcp-server-${name}`, ...args];
      const { stdout, stderr } = run(project, "unshare", [...isolation, ...check, "--", ...server]);
      const { tools, findings } = JSON.parse(stdout);
      assert.doesNotMatch(stderr, /from outside/);
      assert(tools > 0, stdout);
      assert(!findings.some(({ rule }) => rule === "analysis/stopped"), stdout);
      const located = findings.filter(({ file, position }) => file?.includes(`server-${name}/`) && position);
      console.log(`package: server-${name} has ${tools} tools, and ${located.length} findings with a line`);
    });
  });
});
