import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { type Json, type JsonObject, toJson } from "../src/engine/json/value.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { type Measurement, median } from "./measurement.ts";

const ROUNDS = 5;
const LEVELS = 14;

interface Task {
  schema: JsonObject;
  values: Json[];
}

type Prepare = (schema: JsonObject) => (value: Json) => unknown;

const reference: Prepare = createValidator;
const peer: Prepare = (schema) => {
  const validator = new Validator(schema, "2020-12");
  return (value) => validator.validate(value);
};

/** Each round gets copies, so that it reads every schema anew. */
function time(prepare: Prepare, tasks: Task[]): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const copies = tasks.map(({ schema, values }) => ({ schema: toJson(schema) as JsonObject, values }));
    const start = performance.now();
    for (const { schema, values } of copies) {
      const validate = prepare(schema);
      for (const value of values) validate(value);
    }
    return performance.now() - start;
  });
  return median(rounds);
}

function doublingRefs(): Task {
  const $defs: JsonObject = { [`d${LEVELS}`]: { type: "string" } };
  for (let level = 0; level < LEVELS; level++) {
    $defs[`d${level}`] = { allOf: [0, 1].map(() => ({ $ref: `#/$defs/d${level + 1}` })) };
  }
  return { schema: { $ref: "#/$defs/d0", $defs }, values: ["text"] };
}

function recursiveUnion(): Task {
  const branch = (key: string): JsonObject => ({ properties: { next: { $ref: "#" }, [key]: true } });
  const value = Array.from({ length: LEVELS }).reduce<Json>((next) => ({ next }), {});
  return { schema: { anyOf: [branch("a"), branch("b")], unevaluatedProperties: false }, values: [value] };
}

export async function run(sharedDir: string): Promise<Measurement[]> {
  const { tools } = readCatalog(readFileSync(join(sharedDir, "catalogs/ms365.json")));
  const samples = tools.map((tool) => ({
    schema: tool.inputSchema,
    values: samplesFor(tool).map((sample) => sample.arguments),
  }));
  const cases: [string, Task[]][] = [
    ["every sample call of ms365.json", samples],
    [`\`$ref\`s that double ${LEVELS} times`, [doublingRefs()]],
    [`a recursive union, ${LEVELS} levels deep`, [recursiveUnion()]],
  ];
  return cases.map(([what, tasks]) => {
    const [ours, theirs] = [time(reference, tasks), time(peer, tasks)];
    return {
      name: `the reference validator on ${what}, against @cfworker/json-schema`,
      value: ours / theirs,
      unit: "ratio",
      detail: `${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms`,
    };
  });
}
