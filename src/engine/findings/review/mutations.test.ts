import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readCatalog } from "../../catalog/read.ts";
import { mutantsOf, wrongVerdicts } from "./testing/mutations.ts";

it("reports each mutation that breaks, in its direction, and no harmless one", async () => {
  const path = new URL("../../../../public/examples/document-editor.json", import.meta.url);
  const mutants = mutantsOf(readCatalog(readFileSync(path, "utf8")).tools, 4, 17);
  expect(mutants.length).toBeGreaterThan(30);
  expect((await Promise.all(mutants.map(wrongVerdicts))).flat()).toEqual([]);
});
