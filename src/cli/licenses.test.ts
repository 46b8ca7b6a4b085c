import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, it } from "vitest";

it("ships a notice for every package in the Node build", () => {
  const read = (pattern) =>
    readdirSync(inject("cliBuild"))
      .filter((file) => pattern.test(file))
      .map((file) => readFileSync(join(inject("cliBuild"), file), "utf8"))
      .join("\n");
  // The bundler writes each module's path above its code.
  const modules = read(/\.c?js$/).matchAll(/^\/\/#region .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
  const bundled = [...new Set(Array.from(modules, ([, name]) => name))];
  const notices = read(/^licenses/);
  expect(bundled).toEqual(expect.arrayContaining(["zod", "commander"]));
  expect(bundled.filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
});
