/** Fails if importing or using either entry adds a global, or changes zod's config or registry. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const settings = () => ({
  globals: Reflect.ownKeys(globalThis).filter((key) => typeof key === "string"),
  config: { ...globalThis.__zod_globalConfig },
  ids: [...(globalThis.__zod_globalRegistry?._idmap.keys() ?? [])],
  stackTraceLimit: Error.stackTraceLimit,
});

async function changesNothing(work) {
  const before = settings();
  await work();
  assert.deepEqual(settings(), before);
}

async function useEngine() {
  const { analyze, readCatalog } = await import("wiretype");
  const catalog = readCatalog(readFileSync("tools.json"));
  for (const sdk of [1, 2]) await analyze(catalog, { converter: "faithful", sdk });
}

await changesNothing(useEngine);
const { z } = await import("zod");
await changesNothing(useEngine);
// A zod that is too old is rejected, which changes nothing either.
await changesNothing(() => import("wiretype/zod").catch((error) => assert.match(error.message, /needs zod/)));
assert.match(z.string().safeParse(1).error.issues[0].message, /expected string/i);
