// On real schemas, the diff must find nothing where only the notation changes, and must find each added limit.
import { describe, expect, test } from "vitest";
import { diffSchemas } from "../src/engine/diff/index.ts";
import { schemaTree } from "../src/engine/diff/tree.ts";
import { valueAt } from "../src/engine/json/pointer.ts";
import { isObject } from "../src/engine/json/value.ts";
import { PositionIndex } from "../src/engine/samples/position-index.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { mapSubschemas } from "../src/engine/schema/walk.ts";
import { useCounts } from "./counts.ts";
import { catalogAt, jsonFilesIn } from "./data.ts";

const count = useCounts("diff");

/** The same schema with a comment everywhere, so that no part of it is skipped as identical. */
function commented(schema) {
  return isObject(schema) ? { ...mapSubschemas(schema, commented), $comment: "copy" } : schema;
}

/** Limits the length of the deepest string at which the validator then rejects a call that it accepted. */
function withAddedLimit(schema) {
  const wasValid = createValidator(schema);
  for (const position of new PositionIndex(schema).all.toReversed()) {
    const value = position.smallest();
    const call = typeof value === "string" ? position.callWith(value) : undefined;
    if (!call || !wasValid(call).valid) continue;
    const limited = structuredClone(schema);
    const node = valueAt(limited, position.pointer);
    if (isObject(node)) node.maxLength = 0;
    if (createValidator(limited)(call).valid === false) return limited;
  }
  return undefined;
}

describe.each(jsonFilesIn("catalogs"))("%s", (file) => {
  const { tools } = catalogAt("catalogs", file);

  test("no schema differs from a commented copy", () => {
    for (const { name, inputSchema } of tools) {
      const copy = commented(inputSchema);
      const differences = diffSchemas(inputSchema, copy);
      expect.soft(differences, name).toEqual([]);
      expect.soft(() => schemaTree(inputSchema, copy, differences), name).not.toThrow();
    }
  });

  test("an added limit is found, and so is its removal", () => {
    const reports = (from, to, expected) =>
      diffSchemas(from, to).some(({ kind }) => kind === expected || kind === "undecided");
    for (const { name, inputSchema } of tools) {
      const limited = withAddedLimit(inputSchema);
      if (!limited) continue;
      expect.soft(reports(inputSchema, limited, "narrowed"), `${name}, added`).toBe(true);
      expect.soft(reports(limited, inputSchema, "widened"), `${name}, removed`).toBe(true);
      count("tools with an added limit");
    }
  });
});
