// Usage: npm run check:diff -- DIR
// No schema of the catalogs may be narrowed or widened against itself, or against what `faithful` publishes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { diffSchemas } from "../src/engine/diff/index.ts";
import { schemaTree } from "../src/engine/diff/tree.ts";
import type { Difference } from "../src/engine/diff/types.ts";
import { getConverter } from "../src/engine/hosts/converters/registry.ts";
import { isObject, type Json, type JsonObject } from "../src/engine/json/value.ts";
import { mapSubschemas, type Schema } from "../src/engine/schema/walk.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const HARMLESS: Difference["kind"][] = ["type-gained", "undecided"];

/** The same schema with a comment everywhere, so that no part of it is skipped as identical text. */
function commented(schema: Schema): Json {
  return isObject(schema) ? { ...mapSubschemas(schema, commented), $comment: "copy" } : schema;
}

const folder = join(directoryArgument("npm run check:diff -- DIR", "catalogs/"), "catalogs");
const tools = jsonFilesIn(folder).flatMap((file) => readCatalog(readFileSync(join(folder, file))).tools);

for (const against of ["itself", 1, 2] as const) {
  const label = against === "itself" ? against : `faithful on SDK ${against}`;
  const counts = new Map<string, number>();
  for (const tool of tools) {
    const after =
      against === "itself"
        ? (commented(tool.inputSchema) as JsonObject)
        : (await getConverter("faithful").host(tool, { sdk: against, danglingRefs: "any" })).published
            .inputSchema;
    const differences = diffSchemas(tool.inputSchema, after);
    schemaTree(tool.inputSchema, after, differences);
    for (const { kind, message } of differences) {
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      if (!HARMLESS.includes(kind)) process.exitCode = 1;
      if (kind !== "type-gained" && count <= 5) console.log(`  ${tool.name}: ${kind}: ${message}`);
    }
  }
  const summary = Array.from(counts, ([kind, count]) => `${count} ${kind}`).join(", ");
  console.log(`${tools.length} tools against ${label}: ${summary || "no differences"}`);
}
