import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useCli } from "./testing/build.ts";

const { folder, run, write } = useCli();
const catalog = (properties) => [
  { name: "t", description: "A tool.", inputSchema: { type: "object", properties } },
];
const shell = (command) =>
  spawnSync("sh", ["-c", `wiretype() { "${process.execPath}" node/cli.js "$@"; }; ${command}`], {
    cwd: folder,
    encoding: "utf8",
  });

test("the `fix` command in a report applies the fixes that it counts, for the same clients", async () => {
  const [id, tags] = [{ type: ["integer", "string"] }, { type: "array" }];
  const file = write("my 'tools'.json", catalog({ id, tags }));
  const properties = () => JSON.parse(readFileSync(join(folder, file), "utf8"))[0].inputSchema.properties;
  const { stdout } = await run(["check", file, "--client", "gemini"]);
  expect(stdout).toMatch(
    /Unsafe fix: .*\n {4}- \{"type": "array"\}\n {4}\+ \{"type": "array", "items": \{"type": "string"\}\}/,
  );
  const [, command, flag] = /1 safe fix and 1 unsafe fix: `(.*?)`.*`(.*?)`/.exec(stdout);

  expect(shell(command).stderr).toContain("Fixes applied: 1.");
  expect(properties()).toEqual({ id: { anyOf: [{ type: "integer" }, { type: "string" }] }, tags });
  expect(shell(`${command} ${flag}`).stderr).toContain("Fixed (unsafe) `t` at /properties/tags");
  expect(properties().tags.items).toEqual({ type: "string" });
});
