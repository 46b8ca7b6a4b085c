import { readCatalog } from "../src/engine/catalog/read.ts";
import { none } from "../src/engine/hosts/converters/none.ts";
import { review } from "../src/engine/run/review.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { type Measurement, median } from "./measurement.ts";

const ROUNDS = 3;

/** How the review of an enum that loses its last value grows with the enum. Linear growth gives at most 10. */
export async function run(): Promise<Measurement[]> {
  const [small, large] = [await timeFor(2000), await timeFor(20_000)];
  const detail = `${large.toFixed(0)} ms against ${small.toFixed(0)} ms, median of ${ROUNDS} rounds`;
  const name = "review of an enum of 20,000 values, against 2,000";
  return [{ name, value: large / small, unit: "ratio", target: 12, detail }];
}

async function timeFor(size: number): Promise<number> {
  const side = (length: number) => {
    const choice = { type: "string", enum: Array.from({ length }, (_, index) => `value-${index}`) };
    const tools = [{ name: "choose", inputSchema: { type: "object", properties: { choice } } }];
    return { catalog: readCatalog(JSON.stringify({ tools })), setup: { converter: none } };
  };
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const request = { before: side(size), after: side(size - 1) };
    const start = performance.now();
    await review(inlineRunner, request);
    times.push(performance.now() - start);
  }
  return median(times);
}
