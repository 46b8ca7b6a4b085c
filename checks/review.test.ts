// A review must report each mutation of a real schema that breaks callers, and no other.
import { describe, expect, test } from "vitest";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { snapshotText } from "../src/engine/catalog/snapshot.ts";
import { mutantsOf, wrongVerdicts } from "../src/engine/findings/review/testing/mutations.ts";
import { none } from "../src/engine/hosts/converters/none.ts";
import { review } from "../src/engine/run/review.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { useCounts } from "./counts.ts";
import { catalogAt, jsonFilesIn } from "./data.ts";

const SEED = 17;
/** Ajv compiles each mutant several times, which takes seconds for the largest tools. */
const MAX_CHARACTERS = 15_000;
const MUTANTS_OF_EACH_KIND = 2;

const count = useCounts("review");

describe.each(jsonFilesIn("catalogs"))("%s", (file) => {
  const catalog = catalogAt("catalogs", file);

  test("does not differ from its snapshot", async () => {
    const setup = { converter: none };
    const before = { catalog: readCatalog(snapshotText(catalog)), setup };
    const { tools } = await review(inlineRunner, { before, after: { catalog, setup } });
    expect(tools.filter(({ status }) => status !== "same")).toEqual([]);
  });

  test("each mutation is classified correctly, in both directions, as arguments and as a result", async () => {
    const small = catalog.tools.filter((tool) => JSON.stringify(tool).length <= MAX_CHARACTERS);
    for (const mutant of mutantsOf(small, MUTANTS_OF_EACH_KIND, SEED)) {
      expect.soft(await wrongVerdicts(mutant)).toEqual([]);
      count("mutations");
    }
  });
});
