// Scores the reference validator, toZod and two other converters on the official JSON Schema Test Suite.
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { convertJsonSchemaToZod } from "zod-from-json-schema";
import { isObject, jsonEqual, toJson } from "../src/engine/json/value.ts";
import { DIALECT_URIS } from "../src/engine/schema/dialect.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { toZod } from "../src/zod.ts";
import { dataPath, jsonFilesIn, readJson } from "./data.ts";

const SUITE = resolve(process.env.JSON_SCHEMA_SUITE ?? dataPath("json-schema-suite"));
/** Where the suite expects its `remotes` folder to be served. Wiretype never fetches a schema. */
const REMOTE_HOST = "localhost:1234";

/** True if a schema refers to a document on the suite's server that it does not define itself. */
function needsRemote(schema) {
  const [defined, used] = [new Set(), new Set()];
  const documentOf = (uri, base) => (URL.canParse(uri, base) ? new URL(uri, base).href.split("#")[0] : base);
  const visit = (node, parentBase) => {
    if (typeof node !== "object" || node === null) return;
    const base = typeof node.$id === "string" ? documentOf(node.$id, parentBase) : parentBase;
    defined.add(base);
    for (const uri of [node.$ref, node.$dynamicRef, node.$schema])
      if (typeof uri === "string") used.add(documentOf(uri, base));
    for (const child of Object.values(node)) visit(child, base);
  };
  visit(schema, "file:///");
  return [...used].some((uri) => !defined.has(uri) && new URL(uri).host === REMOTE_HOST);
}

/** A converter that throws gets the test wrong. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function roundTrip(converted, target) {
  const published = toJson(z.toJSONSchema(converted, { io: "input", target }));
  const validate = createValidator(isObject(published) ? published : {});
  return (data) => validate(data).valid;
}

/** The ways to get a verdict from a zod schema. SDK 2.x publishes 2020-12, and SDK 1.x draft-07. */
const COLUMNS = {
  direct: (converted) => (data) => converted.safeParse(data).success,
  "value unchanged": (converted) => (data) => {
    // Reading an object's fields builds them, so that zod validates every value, and the reference validator none.
    if (converted instanceof z.ZodObject) Object.keys(converted.shape);
    const result = converted.safeParse(data);
    return result.success && (jsonEqual(result.data, data) || null);
  },
  "round trip": (converted) => roundTrip(converted, "draft-2020-12"),
  "round trip as draft-07": (converted) => roundTrip(converted, "draft-7"),
};

describe.each([
  ["draft2020-12", "2020-12", "draft-2020-12"],
  ["draft7", "draft-07", "draft-7"],
])("%s", (draft, dialect, zodTarget) => {
  const groups = jsonFilesIn(SUITE, "tests", draft)
    .flatMap((file) => readJson(SUITE, "tests", draft, file).map((group) => ({ ...group, file })))
    .filter(({ schema }) => !needsRemote(schema));
  const total = groups.flatMap(({ tests }) => tests).length;

  const wrongIn = ({ file, description, tests }, isValid) =>
    tests
      .filter(({ data, valid }) => attempt(() => isValid(data)) !== valid)
      .map((each) => `${file}: ${description}: ${each.description}`);

  /** Prints a converter's scores, and gives the tests that it gets wrong. */
  function score(name, convert) {
    const converted = groups.map((group) => attempt(() => convert(group)));
    const columns = Object.entries(COLUMNS).map(([column, validatorOf]) => ({
      column,
      wrong: groups.flatMap((group, index) =>
        wrongIn(
          group,
          attempt(() => validatorOf(converted[index])),
        ),
      ),
    }));
    const scores = columns.map(({ column, wrong }) => `${column} ${total - wrong.length}`);
    console.log(`conformance: ${draft}, ${name}, of ${total}: ${scores.join(", ")}`);
    return columns.flatMap(({ column, wrong }) => wrong.map((each) => `${column}: ${each}`));
  }

  test("the reference validator passes every test", () => {
    const wrong = groups.flatMap((group) => {
      // Most schemas of the suite do not name their dialect.
      const { schema } = group;
      const validate = createValidator(
        isObject(schema) ? { $schema: DIALECT_URIS[dialect], ...schema } : schema,
      );
      return wrongIn(group, (data) => validate(data).valid);
    });
    console.log(`conformance: ${draft}, reference validator, of ${total}: ${total - wrong.length}`);
    expect(wrong).toEqual([]);
  });

  test("toZod passes every test, directly and after a round trip", () => {
    const delegated = new Set();
    const wrong = score("toZod", (group) =>
      toZod(group.schema, {
        dialect,
        onWarning: ({ kind }) => kind === "reference-validator" && delegated.add(group),
      }),
    );
    const { length } = [...delegated].flatMap(({ tests }) => tests);
    console.log(`conformance: ${draft}, toZod uses the reference validator in ${length} tests`);
    expect(wrong).toEqual([]);

    // For comparison only.
    score("z.fromJSONSchema", ({ schema }) => z.fromJSONSchema(schema, { defaultTarget: zodTarget }));
    score("zod-from-json-schema", ({ schema }) => convertJsonSchemaToZod(schema));
  });
});
