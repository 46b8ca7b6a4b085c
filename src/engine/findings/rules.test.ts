import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { RULES } from "./rules.ts";

it("has a row in docs/rules.md for each rule, and no other", () => {
  const page = readFileSync(new URL("../../../docs/rules.md", import.meta.url), "utf8").replace(
    / +\|/g,
    " |",
  );
  const documented = page.split("\n").filter((line) => /^\| `\w+\/[\w-]+` \|/.test(line));
  const rows = Object.entries(RULES).map(
    ([id, { severity, title, advice }]) => `| \`${id}\` | ${severity} | ${title} | ${advice} |`,
  );
  expect(documented).toEqual(rows);
});
