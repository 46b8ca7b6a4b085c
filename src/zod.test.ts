import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("wiretype/zod imports no package but zod, and the meta-schemas as data", () => {
  const files = new Set([new URL("./zod.ts", import.meta.url).href]);
  const packages = new Set();
  for (const file of files) {
    const source = readFileSync(new URL(file), "utf8");
    for (const [, name] of source.matchAll(/^(?:import|export|\}) (?!type )[^\n]*?from "([^"]+)";$/gm)) {
      if (name.startsWith(".")) files.add(new URL(name, file).href);
      else packages.add(name);
    }
  }
  expect([...packages].sort()).toEqual(["zod"]);
});
