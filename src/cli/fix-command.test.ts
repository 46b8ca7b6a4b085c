import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashText } from "../engine/text.ts";
import { useCli } from "./testing/build.ts";
import { serverSource } from "./testing/planted-server.ts";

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

test("the `fix` command in the report of a live server prints the fixed schemas", async () => {
  const tool = `server.registerTool("t", { inputSchema: { at: z.tuple([z.number(), z.number()]) } }, handler);`;
  const server = [
    "--",
    "node",
    write("server.cjs", serverSource({ sdk: 1, zod: 3, module: "commonjs" }, tool)),
  ];
  const report = await run(["check", ...server]);
  const [, command] = /1 safe fix\. Make the changes in the server's code\. `wiretype (.*?)`/.exec(
    report.stdout,
  );
  const { stdout, stderr } = await run([command, ...server]);
  expect(stderr).toContain("Fixes applied: 1.");
  expect(JSON.parse(stdout).tools[0].inputSchema.properties.at.items).toEqual({ type: "number" });
});

test("`fix` names the clients that stay unusable, because of one tool or of the whole list", async () => {
  const fix = async (list, client) =>
    (await run(["fix", write("left.json", list), "--client", client])).stderr;
  const [broken, tools] = [catalog({ "height<": { type: "number" } }), catalog({})];
  expect(await fix(broken, "anthropic,codex")).toContain(
    "Still unusable in Anthropic API: request rejected.",
  );
  expect(await fix({ tools, nextCursor: 5 }, "mcp-sdk-1")).toContain("1.x client: server lost.");
  expect(await fix({ tools, nextCursor: null }, "mcp-sdk-1")).not.toContain("Still unusable");
});

test("`explain` prints no link that is too long to use", async () => {
  const explain = async (description) => {
    const file = write("long.json", catalog({ "height<": { type: "number", description } }));
    const error = "tools.0.custom.input_schema.properties: Property keys should match pattern";
    return (await run(["explain", file, "--error", error])).stdout;
  };
  const hashes = Array.from(
    { length: 2000 },
    (_, index) => hashText(String(index * 7919)) + hashText(`${index}`),
  );
  const [short, long] = [await explain("Short."), await explain(hashes.join())];
  expect(short).toContain("For the bug report:");
  expect(long).toContain("height<");
  expect(long).not.toContain("For the bug report:");
});
