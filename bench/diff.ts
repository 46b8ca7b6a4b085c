import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { diffSchemas } from "../src/engine/diff/index.ts";
import { type JsonObject, toJson } from "../src/engine/json/value.ts";
import { type Measurement, median } from "./measurement.ts";

const ROUNDS = 7;

/** The largest catalog against a copy in which each tool has lost its `required` list and gained a title. */
export async function run(sharedDir: string): Promise<Measurement[]> {
  const { tools } = readCatalog(readFileSync(join(sharedDir, "catalogs", "ms365.json")));
  const pairs = tools.map(({ inputSchema }): [JsonObject, JsonObject] => [
    inputSchema,
    { ...(toJson(inputSchema) as JsonObject), required: [], title: "Copy" },
  ]);
  let differences = 0;
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    differences = pairs.flatMap(([before, after]) => diffSchemas(before, after)).length;
    return performance.now() - start;
  });
  const detail = `${tools.length} tools, ${differences} differences, median of ${ROUNDS} rounds`;
  return [{ name: "diff against a near copy", value: median(times), unit: "ms", target: 150, detail }];
}
