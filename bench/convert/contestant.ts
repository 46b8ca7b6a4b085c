/** One contestant of bench/convert.ts, in a process of its own. Arguments: its name, and a file of cases. */
import { readFileSync } from "node:fs";
import * as z from "zod";
import type { JsonObject } from "../../src/engine/json/value.ts";

export interface Case {
  schema: JsonObject;
  call: JsonObject;
  /** Warm validation is compared only on the calls that every contestant converts and accepts. */
  peersCanRun: boolean;
}

export interface Timing {
  coldMs: number;
  /** For one pass over the calls. */
  warmMs: number;
  accepted: number;
}

type Convert = (schema: JsonObject) => z.ZodType;

const LOADERS = {
  toZod: async (): Promise<Convert> => (await import("../../src/zod.ts")).toZod,
  "z.fromJSONSchema": async (): Promise<Convert> => z.fromJSONSchema,
  "zod-from-json-schema": async (): Promise<Convert> =>
    (await import("zod-from-json-schema")).convertJsonSchemaToZod,
};
export type Contestant = keyof typeof LOADERS;

const WARM_UP_PASSES = 100;
const TIMED_PASSES = 30;

const [name, file] = process.argv.slice(2) as [Contestant, string];
const convert = await LOADERS[name]();
const cases = JSON.parse(readFileSync(file, "utf8")) as Case[];

const warm: { converted: z.ZodType; call: JsonObject }[] = [];
let accepted = 0;
const coldStart = performance.now();
for (const { schema, call, peersCanRun } of cases) {
  try {
    const converted = convert(schema);
    if (converted.safeParse(call).success) accepted++;
    if (peersCanRun) warm.push({ converted, call });
  } catch {
    // A library that cannot convert a tool saves that time, so `accepted` counts the calls that worked.
  }
}
const coldMs = performance.now() - coldStart;

function timePass(): number {
  const start = performance.now();
  for (const { converted, call } of warm) converted.safeParse(call);
  return performance.now() - start;
}

for (let pass = 0; pass < WARM_UP_PASSES; pass++) timePass();
const warmMs = Math.min(...Array.from({ length: TIMED_PASSES }, timePass));
console.log(JSON.stringify({ coldMs, warmMs, accepted } satisfies Timing));
