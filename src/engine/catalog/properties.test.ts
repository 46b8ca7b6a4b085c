import fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { replaceTools } from "./edit.ts";
import { readCatalog, readLocated } from "./read.ts";
import { CatalogError } from "./types.ts";

const RUNS = { seed: 2718, numRuns: 400 };

// Few keys, so that two schemas share some.
const key = fc.constantFrom(
  "a",
  "b",
  "type",
  "__proto__",
  "constructor",
  "a/b",
  "~",
  "",
  "# x",
  "data:",
  "tools",
  "1",
);
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.integer(),
      fc.boolean(),
      fc.constant(null),
      fc.string(),
      fc.constantFrom("a\nb\n", "*/", "é😀"),
    ),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("object"),
  ),
  object: fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
}));
const toolsOf = (schemas) => schemas.map((inputSchema, i) => ({ name: `t${i}`, inputSchema }));
const pretty = (tools) => JSON.stringify({ tools }, null, 2);

const saving = fc.constantFrom(
  (tools) => JSON.stringify(tools),
  (tools) => `\uFEFF${pretty(tools).replaceAll("\n", " // note\r\n")}`,
  (tools) => pretty(tools).replace(/([^[{,])\n/g, "$1,\n"),
  (tools) => `[info] start\n\`\`\`json\n${pretty(tools)}\n\`\`\`\n`,
  (tools) => tools.map((tool) => JSON.stringify(tool)).join("\n"),
  (tools) => `event: message\n${pretty(tools).replace(/^/gm, "data: ")}\n\n`,
  (tools) => JSON.stringify(pretty(tools)),
  (tools) => stringify({ tools }, { aliasDuplicateObjects: false }),
  (tools) => stringify(tools, { aliasDuplicateObjects: false, indentSeq: false }).replaceAll("\n", "\r\n"),
);

function readsOrExplains(input) {
  try {
    expect(readCatalog(input).tools).toBeInstanceOf(Array);
  } catch (error) {
    if (!(error instanceof CatalogError)) throw error;
    expect(error.message).not.toMatch(/undefined|NaN/);
  }
}

it("reads back any tools however they were saved, before and after a change", () => {
  const property = fc.property(
    fc.array(fc.tuple(object, object), { minLength: 1, maxLength: 3 }),
    saving,
    (pairs, save) => {
      const [before, after] = [0, 1].map((side) => toolsOf(pairs.map((pair) => pair[side])));
      const text = save(before);
      expect(readCatalog(text)).toMatchObject({ problems: [] });
      expect(readCatalog(text).tools).toEqual(before);
      expect(readCatalog(replaceTools(readLocated, text, new Map(after.entries()))).tools).toEqual(after);
    },
  );
  fc.assert(property, RUNS);
});

it("gives a result or a clear error for damaged catalogs", () => {
  const damage = fc.tuple(
    fc.nat(),
    fc.nat(8),
    fc.string({ unit: fc.constantFrom(...'{}[]",:\\/*\n\r-&#? a1'), maxLength: 3 }),
  );
  const property = fc.property(
    fc.array(object, { maxLength: 2 }),
    saving,
    fc.array(damage, { maxLength: 4 }),
    (schemas, save, damages) => {
      let text = save(toolsOf(schemas));
      for (const [at, length, inserted] of damages) {
        const start = at % (text.length + 1);
        text = text.slice(0, start) + inserted + text.slice(start + length);
      }
      readsOrExplains(text);
    },
  );
  fc.assert(property, { ...RUNS, numRuns: 3000 });
});

it("gives a result or a clear error for any bytes and any shape of JSON", () => {
  const key = fc.constantFrom(
    "tools",
    "result",
    "name",
    "toolName",
    "function",
    "functionDeclarations",
    "inputSchema",
    "parameters",
    "type",
    "properties",
    "nextCursor",
  );
  const shapes = fc.anything({
    key,
    maxDepth: 4,
    values: [fc.constantFrom(null, 1, "a", "OBJECT", "function", "[{}]", "{")],
  });
  const inputs = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: "binary" }),
    shapes.map((value) => JSON.stringify(value)),
  );
  fc.assert(fc.property(inputs, readsOrExplains), { ...RUNS, numRuns: 3000 });
});
