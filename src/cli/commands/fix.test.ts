import { readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, it } from "vitest";
import { useCli } from "../testing/build.ts";
import { dangling } from "../testing/inputs.ts";

const { folder, run, write } = useCli();

it("fixes a catalog in its own format, once", async () => {
  const text = (type) =>
    `# Notes\n- name: a\n  inputSchema:\n    type: object\n    properties:\n      at:\n${type}        anyOf: [{type: object, required: [x]}, {type: object, required: [y]}]\n`;
  const fix = async (input) => (await run(["fix", "-", "--client", "type-hint"], { input })).stdout;
  expect(await fix(text(""))).toBe(text("        type: object\n"));
  expect(await fix(text("        type: object\n"))).toBe(text("        type: object\n"));
});

it("says once why `fix` leaves findings of one kind", async () => {
  const { stderr } = await run([
    "fix",
    write("left.json", [dangling("a"), dangling("b")]),
    "--client",
    "spec",
  ]);
  expect(stderr).toContain(
    "Left `a` at /properties/a and 1 more location, across 2 tools: A `$ref` has no target. Advice (not tried): Restore the definition",
  );
});

const withValue = (name, value) => ({ name, inputSchema: { type: "object", properties: { value } } });
const UNION = withValue("a", { anyOf: [{ type: "string" }, { type: "number" }] });

it("names the other clients that its fixes harm, with a way to spare them after it has overwritten the file", async () => {
  const file = join(folder, write("union.json", [UNION]));
  const original = readFileSync(file, "utf8");
  const { stderr } = await run(["fix", file, "--output", file]);
  expect(readFileSync(file, "utf8")).not.toBe(original);
  const [, names, command] = /were not chosen: (.*?)\. A copy .* run `wiretype (.*)`/.exec(stderr);
  expect(names).toContain("Gemini API (parameters)");
  const again = await run(command.split(" "));
  const copy = resolve(folder, command.split(" ")[1]);
  rmSync(dirname(copy), { recursive: true });
  expect(again.stderr).toMatch(/Fixes applied: 0\..*\n$/);
  expect(readFileSync(file, "utf8")).toBe(original);
});

it("does not name a client that another tool keeps from using the server", async () => {
  const file = write("lost.json", [UNION, withValue("b", { type: ["string", "number"] })]);
  const { stderr } = await run(["fix", file]);
  expect(stderr).toContain("Fixes applied: 1.");
  expect(stderr).not.toContain("Gemini API (parameters)");
});

it("names a default client that its fixes for another give a warning, and repeats its flags", async () => {
  const file = write("list.json", [withValue("a", { type: ["string", "null"] })]);
  const { stderr } = await run([
    "fix",
    file,
    "--client",
    "gemini",
    "--cause",
    "type-list",
    "--output",
    "out.json",
  ]);
  expect(stderr).toMatch(
    /not chosen: .*VS Code.* `wiretype fix list.json --client gemini,\S+ --output out.json --cause type-list`/,
  );
});

it("does not offer, for an error, a fix that only moves its cause", async () => {
  const tagged = (op) => ({ type: "object", properties: { op: { const: op } }, required: ["op"] });
  const items = {
    oneOf: [{ $ref: "#/$defs/A" }, { $ref: "#/$defs/B" }],
    discriminator: { propertyName: "op" },
  };
  const tool = withValue("a", { anyOf: [{ type: "array", items }, { type: "null" }], default: null });
  tool.inputSchema.$defs = { A: tagged("a"), B: tagged("b") };
  const file = write("moved.json", [tool]);
  const error = `Invalid JSON payload received. Unknown name "discriminator" at 'tools[0].function_declarations[0].parameters.properties[0].value.items': Cannot find field.`;
  const { stdout } = await run(["explain", file, "--error", error]);
  expect(stdout).toContain("has `discriminator`");
  const [, command] = /Fix +wiretype (.*)/.exec(stdout) ?? [];
  if (command) await run(command.split(" "));
  const after = await run(["explain", file, "--error", error]);
  expect(after.stdout.includes("has `discriminator`")).toBe(!command);
});
