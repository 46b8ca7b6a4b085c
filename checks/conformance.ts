/** Scores the reference validator, toZod and two peers on the official JSON Schema Test Suite. Usage: npm run conformance -- DIR */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { convertJsonSchemaToZod } from "zod-from-json-schema";
import { isObject, type Json, jsonEqual, toJson } from "../src/engine/json/value.ts";
import { DIALECT_URIS, type Dialect } from "../src/engine/schema/dialect.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import type { Schema } from "../src/engine/schema/walk.ts";
import { toZod } from "../src/zod.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

interface Group {
  file: string;
  description: string;
  schema: Schema;
  tests: { description: string; data: Json; valid: boolean }[];
}

type Convert = (schema: Schema, dialect: Dialect, onHandOver: () => void) => z.ZodType;
type Judge = (data: Json) => boolean | null;

const DRAFTS: Record<string, Dialect> = { "draft2020-12": "2020-12", draft7: "draft-07" };

const CONTESTANTS: Record<string, Convert> = {
  toZod: (schema, dialect, onHandOver) =>
    toZod(schema, { dialect, onWarning: ({ kind }) => kind === "reference-validator" && onHandOver() }),
  "z.fromJSONSchema": (schema, dialect) =>
    z.fromJSONSchema(schema, { defaultTarget: dialect === "draft-07" ? "draft-7" : "draft-2020-12" }),
  "zod-from-json-schema": (schema) => convertJsonSchemaToZod(schema),
};

function readJson<T>(...path: string[]): T {
  return JSON.parse(readFileSync(join(...path), "utf8")) as T;
}

/** Leaves out the groups that need a remote document, since nothing is ever fetched. */
function readGroups(dir: string, draft: string): Group[] {
  const remote = readJson<Record<string, Group[]>>(dir, "needs-remote.json")[draft] ?? [];
  return jsonFilesIn(dir, "tests", draft)
    .flatMap((file) => readJson<Group[]>(dir, "tests", draft, file).map((group) => ({ ...group, file })))
    .filter((group) => !remote.some((r) => r.file === group.file && r.description === group.description));
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function roundTrip(converted: z.ZodType, target: "draft-2020-12" | "draft-7"): Judge {
  const published = toJson(z.toJSONSchema(converted, { io: "input", target }));
  const validate = createValidator(isObject(published) ? published : {});
  return (data) => validate(data).valid;
}

/** SDK 2.x publishes 2020-12, and SDK 1.x draft-07. */
const COLUMNS: Record<string, (converted: z.ZodType) => Judge> = {
  direct: (converted) => (data) => converted.safeParse(data).success,
  "value unchanged": (converted) => (data) => {
    // Reading an object's fields builds them, so that here zod judges every value, and the reference validator none.
    if (converted instanceof z.ZodObject) Object.keys(converted.shape);
    const result = converted.safeParse(data);
    return result.success && (jsonEqual(result.data as Json, data) || null);
  },
  "round trip": (converted) => roundTrip(converted, "draft-2020-12"),
  "round trip as draft-07": (converted) => roundTrip(converted, "draft-7"),
};

function score(groups: Group[], dialect: Dialect, convert: Convert) {
  const passed = Object.fromEntries(Object.keys(COLUMNS).map((column) => [column, 0]));
  const misses: string[] = [];
  let handedOver = 0;
  for (const { file, description, schema, tests } of groups) {
    let usesValidator = false;
    const converted = attempt(() =>
      convert(schema, dialect, () => {
        usesValidator = true;
      }),
    );
    if (usesValidator) handedOver += tests.length;
    for (const [column, createJudge] of Object.entries(COLUMNS)) {
      const judge = converted && attempt(() => createJudge(converted));
      for (const test of tests) {
        if (attempt(() => judge?.(test.data)) === test.valid) passed[column] = (passed[column] ?? 0) + 1;
        else misses.push(`${column}: ${file}: ${description}: ${test.description}`);
      }
    }
  }
  return { passed, misses, handedOver };
}

/** The dialect is written into the schema, as it is in a tool whose call gets its `intendedValid`. */
function referenceMisses(groups: Group[], dialect: Dialect): string[] {
  return groups.flatMap(({ file, description, schema, tests }) => {
    const validate = createValidator(
      isObject(schema) ? { $schema: DIALECT_URIS[dialect], ...schema } : schema,
    );
    const wrong = tests.filter(({ data, valid }) => validate(data).valid !== valid);
    return wrong.map((test) => `${file}: ${description}: ${test.description}`);
  });
}

const dir = directoryArgument("npm run conformance -- DIR", "tests/", "needs-remote.json");

for (const [draft, dialect] of Object.entries(DRAFTS)) {
  const groups = readGroups(dir, draft);
  const total = groups.reduce((sum, group) => sum + group.tests.length, 0);
  console.log(`${draft}: ${total} tests`);
  const wrong = referenceMisses(groups, dialect);
  console.log(`  ${"reference validator".padEnd(21)} ${total - wrong.length} of ${total}`);
  for (const miss of wrong) console.log(`    MISS ${miss}`);
  if (wrong.length > 0) process.exitCode = 1;
  for (const [name, convert] of Object.entries(CONTESTANTS)) {
    const { passed, misses, handedOver } = score(groups, dialect, convert);
    const columns = Object.entries(passed).map(([column, count]) => `${column} ${count} of ${total}`);
    console.log(`  ${name.padEnd(21)} ${columns.join(", ")}`);
    if (name !== "toZod") continue;
    console.log(`  ${"".padEnd(21)} ${handedOver} tests used the reference validator`);
    for (const miss of misses) console.log(`    MISS ${miss}`);
    if (misses.length > 0 || total === 0) process.exitCode = 1;
  }
}
