import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { decodeCase } from "../case/codec.ts";
import { ROOT, useCli } from "./testing/build.ts";
import { serverSource } from "./testing/planted-server.ts";

const { folder, run, write } = useCli();
const read = (path) => readFileSync(join(folder, path), "utf8");
const WIRETYPE = `node ${join(folder, "node/cli.js")}`;
const text = { type: "string" };
const tool = (name, properties, description = "A tool.") => ({
  name,
  description,
  inputSchema: { type: "object", properties },
});

// The action starts it three times in each run, and an SDK would take most of that time to load.
const SERVER = `import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
const results = {
  initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "notes", version: "1" } },
  "tools/list": { tools: JSON.parse(readFileSync("listed.json", "utf8")) },
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
}`;

const git = (...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd: join(folder, "repo"),
    encoding: "utf8",
  }).trim();

function merge() {
  git("add", ".");
  git("commit", "--quiet", "--message", "Change");
}

/** Runs the action's steps as a runner would, on the working tree as a pull request. */
function runAction(given) {
  const { inputs, runs } = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
  const values = { wiretype: WIRETYPE, base: git("rev-parse", "HEAD"), snapshot: "tools.json", ...given };
  const expand = (value) =>
    value.replace(/\$\{\{ inputs\.([\w-]+) }}/g, (_, name) => values[name] ?? inputs[name].default ?? "");
  const files = {
    GITHUB_OUTPUT: join(folder, write("output", "")),
    GITHUB_STEP_SUMMARY: join(folder, write("summary", "")),
  };
  const results = runs.steps.map((step) => {
    const env = Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, expand(value)]));
    return spawnSync(step.shell, ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], {
      cwd: join(folder, "repo", expand(step["working-directory"])),
      env: { ...process.env, ...env, ...files, RUNNER_TEMP: folder, GITHUB_ACTION_PATH: ROOT },
      encoding: "utf8",
    });
  });
  const { release, review } = Object.fromEntries(
    read("output")
      .split("\n")
      .map((line) => line.split("=")),
  );
  return { ...results.at(-1), release, comment: readFileSync(review, "utf8") };
}

// Each test is the next pull request.
describe.skipIf(process.platform === "win32")("a series of pull requests", () => {
  const live = { command: "node server.js" };
  const search = tool("search", { query: text }, "Finds <b>notes</b> by title.");
  const release = (tools) => ["listed.json", "tools.json"].map((name) => write(`repo/${name}`, tools));
  beforeAll(() => {
    write("repo/server.js", SERVER);
    release([tool("search", { query: text }, "Finds notes.")]);
    write("repo/packages/a/tools.json", [tool("search", { query: text })]);
    git("init", "--quiet");
    merge();
  });

  it("a harmless one passes, and its comment has the server's name and the words that changed", () => {
    release([search]);
    const { status, release: bump, comment } = runAction(live);
    expect([status, bump]).toEqual([0, "patch"]);
    expect(comment).toMatch(/^## Wiretype: `notes` against/);
    expect(comment).toMatch(/tokens more\.<br>Finds <ins>\\<b\\>.*by title<\/ins>/);
    merge();
  });

  it("one that forgets the snapshot fails, with a command that updates it", () => {
    write("repo/listed.json", [search, tool("pin", {})]);
    const { status, stdout, comment } = runAction(live);
    expect([status, stdout]).toEqual([1, expect.stringContaining("::error title=Stale snapshot::")]);
    expect(comment).toMatch(/^\*\*Stale snapshot/);
    expect(comment).not.toMatch(/has the command/);
    expect(read("summary").slice(0, comment.length)).toBe(comment);
    expect(read("summary").slice(comment.length)).toMatch(/^\n## Wiretype: `notes`\n/);
    const [, command] = /^ {4}(.+ snapshot .+)$/m.exec(comment);
    execFileSync("bash", ["-c", command], { cwd: join(folder, "repo") });
    merge();
  });

  it("one that removes that tool fails, unless the break is meant", () => {
    release([search]);
    const accidental = runAction(live);
    expect([accidental.status, accidental.release]).toEqual([1, "major"]);
    expect(accidental.stdout).toMatch(/^::error file=tools\.json,title=review\/tool-removed::/m);
    const meant = runAction({ ...live, allow: "major", "fail-on": "warning" });
    expect([meant.status, meant.release]).toEqual([0, "major"]);
    expect(meant.comment).toMatch(/A major release is allowed.*Breaking changes.*`pin`/s);
    expect(meant.stdout).not.toMatch(/^::error/m);
  });

  it("a new error fails even then, and the headline says who loses the server", async () => {
    release([tool("search", { "a key": text })]);
    const { code, stdout } = await run(["check", "repo/tools.json", "--against", "HEAD", "--allow", "major"]);
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/^Major release: it makes the whole server unusable in /),
    ]);
  });

  it("a package in a subfolder gets paths from the repository's root, and links", () => {
    write("repo/packages/a/tools.json", [tool("search", { query: { ...text, maxLength: 3 } })]);
    const given = {
      "working-directory": "packages/a",
      catalog: "tools.json",
      clients: "spec",
      playground: "https://example.com/",
    };
    const { status, stdout, comment } = runAction(given);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error file=packages\/a\/tools\.json,line=8,/m);
    expect(comment).toMatch(/`packages\/a\/tools\.json:8:\d+`.*https:\/\/example\.com\/#v/);
  });

  it("a snapshot that moves is followed, and one that is new is not taken for no change", () => {
    git("mv", "packages/a", "packages/b");
    const given = { "working-directory": "packages/b", catalog: "tools.json", clients: "spec" };
    expect(runAction(given)).toMatchObject({ status: 1, release: "major" });
    write("repo/packages/b/new.json", []);
    const added = runAction({ ...given, catalog: "new.json", snapshot: "new.json" });
    expect(added).toMatchObject({
      status: 0,
      release: "unknown",
      comment: expect.stringContaining("Not reviewed"),
    });
  });

  it("a break that is only a warning needs the label too", () => {
    const closed = { ...search, inputSchema: { ...search.inputSchema, additionalProperties: false } };
    const given = { catalog: "closed.json", snapshot: "closed.json", clients: "spec" };
    write("repo/closed.json", [search]);
    git("add", "closed.json");
    git("commit", "--quiet", "--message", "Open", "closed.json");
    write("repo/closed.json", [closed]);
    const { status, stdout, comment } = runAction(given);
    expect([status, stdout.match(/^::error.*?::/gm)]).toEqual([
      1,
      ["::error title=Major release not allowed::"],
    ]);
    expect(comment).toMatch(/set `allow: major`, or add the label .*`breaking`/);
    expect(runAction({ ...given, "fail-on": "never" })).toMatchObject({ status: 0, release: "major" });
  });

  it("a server whose inside cannot be seen fails", () => {
    const { status, stdout, comment } = runAction({ ...live, inside: "true", snapshot: "", clients: "spec" });
    expect(comment).toMatch(/^\*\*Not checked from the inside.*## Wiretype: `notes/s);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::warning title=Checked from outside::The inside .* cannot be seen: no Node/m);
    expect(stdout).toMatch(/^::error title=Not checked from the inside::.*bundled.*remove `inside`/m);
  });

  it("a list that fails is no stale snapshot, loses every tool, and gets no link", () => {
    const tools = 'server.registerTool("search", { inputSchema: { query: z.date() } }, handler);';
    write("repo/zod-server.js", serverSource({ sdk: 1, zod: 4, module: "esm" }, tools));
    const given = { command: "node zod-server.js", inside: "true", clients: "spec" };
    const { status, stdout, comment } = runAction({ ...given, playground: "https://example.com/" });
    expect(status).toBe(1);
    expect(comment).toMatch(/^\*\*Snapshot not checked.*Date cannot be represented/ms);
    // The check and the review both find it.
    expect([comment.match(/^#+ Error: /gm).length, stdout.match(/zod\/list-fails::/g).length]).toEqual([
      1, 1,
    ]);
    expect(comment).toContain("whole server unusable in every client.** No tool can be listed.");
    expect(comment).not.toMatch(/stale|Open in Wiretype.*\n\n\*\*Advice/i);
    expect(stdout).not.toMatch(/Stale|zod\/list-fails.*example\.com/);
  });

  it("a server that crashes gets a review that says so, without its log", () => {
    const { status, stderr, release, comment } = runAction({ command: "echo private >&2; exit 3" });
    expect([status, release, stderr]).toEqual([2, "unknown", expect.stringContaining("private")]);
    expect(comment).toMatch(/^\*\*Nothing was reviewed.*The server exited with code 3/s);
    expect([comment, read("summary")]).toEqual([expect.not.stringContaining("private"), comment]);
  });

  it("a zod server is checked and reviewed from the inside", () => {
    const tools = 'server.registerTool("search", { inputSchema: { query: z.object({}) } }, handler);';
    write("repo/zod-server.cjs", serverSource({ sdk: 1, zod: 4, module: "commonjs" }, tools));
    const { status, stdout } = runAction({ command: "node zod-server.cjs", inside: "true" });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error file=zod-server\.cjs,line=\d+.*title=zod\/keys-stripped::/m);
    expect(stdout).toMatch(/^::error file=zod-server\.cjs,line=\d+.*title=review\/call-broken::/m);
  });

  it("`link --against` opens the review of both releases", async () => {
    const { stdout } = await run(["link", "repo/tools.json", "--against", "HEAD"]);
    const { state } = await decodeCase(stdout.trim());
    expect(state).toMatchObject({ view: "review", review: { relation: "earlier", name: "HEAD" } });
    expect(JSON.parse(state.review.catalog).tools).toHaveLength(2);
  });

  /** Commits `before`, and runs the action on a pull request that changes it to `after`. */
  function change(before, after, given) {
    write("repo/old.json", before);
    merge();
    write("repo/old.json", after);
    return runAction({ catalog: "old.json", snapshot: "old.json", ...given });
  }
  const annotated = (stdout) =>
    [...stdout.matchAll(/^::(\w+) .*?title=(.*?)::/gm)].map(([, ...parts]) => parts.join(" "));

  it("an old warning is only in the summary, unless it fails the step or there is no pull request", () => {
    const loose = tool("loose", { value: {} });
    const given = { catalog: "old.json", snapshot: "old.json", clients: "spec" };
    const { status, stdout, comment } = change([loose], [loose, search], given);
    expect([status, annotated(stdout)]).toEqual([0, []]);
    expect([comment, read("summary")].map((each) => each.includes("has no `type`"))).toEqual([false, true]);
    const strict = runAction({ ...given, "fail-on": "warning" });
    expect([strict.status, annotated(strict.stdout)]).toEqual([1, ["warning source/untyped-property"]]);
    expect(strict.comment).toMatch(
      /^\*\*The check failed.*### Warning: A value has no `type`.*Minor release/s,
    );
    expect(annotated(runAction({ ...given, base: "" }).stdout)).toEqual(["warning source/untyped-property"]);
  });

  it("an old error is in the comment, also when a major release is allowed", () => {
    const broken = tool("broken", { a: { $ref: "#/$defs/gone" }, value: {} });
    const { status, stdout, comment } = change([broken, search], [broken], {
      allow: "major",
      clients: "spec",
    });
    expect([status, annotated(stdout)]).toEqual([
      1,
      ["warning review/tool-removed", "error source/dangling-ref"],
    ]);
    expect(comment).toMatch(
      /^\*\*The check failed.*### Error: A `\$ref` has no target.*A major release is allowed/s,
    );
    expect(comment).not.toContain("### Warning");
  });

  it("a new error is in the comment once", () => {
    const broken = tool("broken", { a: { $ref: "#/$defs/gone" } });
    const { status, comment } = change([search], [search, broken], {});
    expect([status, comment.match(/^#+ Error: .*has no target/gm).length]).toEqual([1, 1]);
  });

  it("an old error is only in the summary, if it does not fit beside the review", () => {
    const broken = tool("broken", { ["k".repeat(10_000)]: { $ref: "#/$defs/gone" } });
    const described = (word) => [
      broken,
      ...Array.from({ length: 30 }, (_, index) => tool(`t${index}`, {}, word.repeat(300))),
    ];
    const { status, comment } = change(described("old "), described("new "), { clients: "spec" });
    expect([status, comment.length <= 65_536]).toEqual([1, true]);
    expect(comment).toMatch(/^\*\*The check failed.*The check's problems\..*Patch release/s);
    expect([comment, read("summary")].map((each) => each.includes("has no target"))).toEqual([false, true]);
  });

  it("a breaking change and a new problem have links, and the other rows have none", () => {
    const before = [tool("a", { x: text }, "Old."), tool("b", { y: {} })];
    const after = [tool("a", { z: {} }, "New."), tool("b", { y: { type: ["string", "null"] }, more: text })];
    const { comment } = change(before, after, { clients: "spec", playground: "https://example.com/" });
    const sections = comment.split(/^(?:### |<details><summary>)/m).slice(1);
    expect(sections.map((each) => [/^\w+/.exec(each)[0], each.includes("Open in Wiretype")])).toEqual([
      ["Breaking", true],
      ["New", true],
      ["Fixed", false],
      ["Descriptions", false],
      ["Harmless", false],
    ]);
  });

  it("a new refinement is annotated at its line, and an old one elsewhere in the file is not", async () => {
    const refined = 'z.string().refine((text) => text.length < 2, "Too long")';
    const server = (title) =>
      serverSource(
        { sdk: 1, zod: 4, module: "commonjs" },
        `server.registerTool("old", { inputSchema: { tag: ${refined} } }, handler);${"\n".repeat(5)}
server.registerTool("add", { inputSchema: { title: ${title} } }, handler);`,
      );
    write("repo/packages/c/server.cjs", server("z.string()"));
    await run([
      "snapshot",
      "--output",
      "repo/packages/c/tools.json",
      "--",
      "node",
      "repo/packages/c/server.cjs",
    ]);
    merge();
    const line =
      server(refined)
        .split("\n")
        .findIndex((each) => each.includes('"add"')) + 1;
    write("repo/packages/c/server.cjs", server(refined));
    const given = { "working-directory": "packages/c", command: "node server.cjs", inside: "true" };
    const { status, stdout, comment } = runAction({ ...given, clients: "spec" });
    expect([status, stdout.match(/^::.*?::/gm)]).toEqual([
      0,
      [`::warning file=packages/c/server.cjs,line=${line},title=zod/hidden-rule::`],
    ]);
    expect(comment).toContain("refinements and transforms of 2 tools were not compared");
  });

  it("a base that cannot be fetched is named", () => {
    const { status, comment } = runAction({ catalog: "old.json", snapshot: "old.json", base: "gone" });
    expect([status, comment]).toEqual([
      2,
      expect.stringMatching(/Nothing was reviewed.*fetch the base, `gone`/s),
    ]);
  });

  it("bad input stops the action, and a revision that does not exist is named", async () => {
    expect(runAction({ catalog: "missing.json" })).toMatchObject({ status: 2, release: "unknown" });
    const { code, stderr } = await run(["check", "repo/tools.json", "--against", "v9"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("`v9` is no file, and git cannot")]);
  });
});
