import type { Tool } from "../src/engine/catalog/types.ts";
import { catalogText } from "../src/engine/catalog/write.ts";
import { fixTool } from "../src/engine/fixes/fix-tool.ts";
import { writeFixes } from "../src/engine/fixes/write.ts";
import type { JsonObject } from "../src/engine/json/value.ts";
import { type Measurement, median } from "./measurement.ts";

const ROUNDS = 5;
const SIZES = [200, 2000] as const;

function toolWithRefs(length: number): Tool {
  const each = (make: (name: string) => JsonObject): JsonObject =>
    Object.fromEntries(Array.from({ length }, (_, index) => [`p${index}`, make(`p${index}`)]));
  const $defs = each((name) => ({ type: "object", properties: { [`${name}_key`]: { type: "string" } } }));
  return {
    name: "t",
    inputSchema: { type: "object", properties: each((name) => ({ $ref: `#/$defs/${name}` })), $defs },
  };
}

async function timeFix(length: number): Promise<number> {
  const tool = toolWithRefs(length);
  const text = catalogText([tool]);
  const start = performance.now();
  const fixed = await writeFixes(text, new Map([[0, (await fixTool(tool)).tool]]));
  const time = performance.now() - start;
  if (fixed.text.includes("$ref")) throw new Error(`Not all of ${length} \`$ref\`s were inlined.`);
  return time;
}

/** One tool whose every property is a `$ref`, fixed and written back. */
export async function run(): Promise<Measurement[]> {
  const [small, large]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    small.push(await timeFix(SIZES[0]));
    large.push(await timeFix(SIZES[1]));
  }
  const detail = `${median(small).toFixed(0)} ms for ${SIZES[0]} \`$ref\`s and ${median(large).toFixed(0)} ms for ${SIZES[1]}, median of ${ROUNDS} rounds`;
  return [
    {
      name: "fix on ten times the tool",
      value: median(large) / median(small),
      unit: "ratio",
      target: 12,
      detail,
    },
  ];
}
