import { linkSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { checkOutputFiles } from "./output-files.ts";
import { configuredServer } from "./sources/config.ts";

const folder = mkdtempSync(join(tmpdir(), "wiretype-outputs-"));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (name) => `${folder}/${name}`;
const file = at("a.js");
writeFileSync(file, "");
const reportTo = (...paths) => ({ report: paths.map((path) => ({ format: "json", path })) });

describe.skipIf(process.platform === "win32")("an output file", () => {
  mkdirSync(at("sub"));
  symlinkSync("a.js", at("soft"));
  symlinkSync(".", at("here"));
  symlinkSync("new.json", at("dangling"));
  linkSync(file, at("hard"));

  it.each([
    ["the source", file, {}],
    ["--against", undefined, { against: file }],
    ["the working copy of --against", undefined, { against: `main:${file}` }],
    ["the baseline", undefined, { baseline: file }],
    ["the snapshot of the settings", undefined, { snapshot: file }],
    ["the converter", undefined, { converter: file }],
    ["the settings", undefined, { settings: file }],
    ["--config", undefined, { config: file }],
    ["--error-file", undefined, { errorFile: file }],
    ["the server's script", undefined, { command: ["node", file] }],
    ["a script named without its extension", undefined, { command: ["node", at("a")] }],
    ["a script in a shell command", undefined, { command: ["sh", "-c", `node '${file}'; echo`] }],
    ["the value of a server's flag", undefined, { command: ["server", `--spec=${file}`] }],
  ])("is never %s, by any path", (_, source, flags) => {
    for (const path of [file, at("sub/../a.js"), at("soft"), at("hard"), at("here/a.js")])
      expect(() => checkOutputFiles("check", source, { ...flags, ...reportTo(path) })).toThrow(
        /would overwrite/,
      );
    expect(() => checkOutputFiles("check", source, { ...flags, ...reportTo(at("new.json")) })).not.toThrow();
  });

  it.each([
    ["script", { command: "node", args: ["a.js"], cwd: "." }],
    ["envFile", { command: "node", envFile: "a.js" }],
    ["file variable", { command: "node", env: { KEY: "{file:a.js}" } }],
  ])("is never the %s of a configured server", async (_, server) => {
    writeFileSync(at("mcp.json"), JSON.stringify({ servers: { server } }));
    checkOutputFiles("snapshot", undefined, { config: at("mcp.json"), output: file });
    await expect(configuredServer(at("mcp.json"), undefined)).rejects.toThrow(/would overwrite/);
  });

  it("is never another output, even before it exists", () => {
    for (const path of [at("new.json"), at("here/new.json"), at("dangling")]) {
      const baseline = { baseline: path, updateBaseline: true };
      for (const flags of [reportTo(at("new.json"), path), { ...reportTo(at("new.json")), ...baseline }])
        expect(() => checkOutputFiles("check", undefined, flags)).toThrow(/the same file/);
    }
  });

  it("may be the one input that it is meant to update, and no other", () => {
    const updates = [
      ["fix", file, { output: file }],
      ["snapshot", undefined, { output: file, snapshot: file }],
      ["check", undefined, { baseline: file, updateBaseline: true }],
    ];
    for (const [command, source, flags] of updates) {
      expect(() => checkOutputFiles(command, source, flags)).not.toThrow();
      expect(() => checkOutputFiles(command, source, { ...flags, converter: file })).toThrow(
        /would overwrite/,
      );
    }
    expect(() => checkOutputFiles("snapshot", file, { output: file })).toThrow(/would overwrite/);
  });
});
