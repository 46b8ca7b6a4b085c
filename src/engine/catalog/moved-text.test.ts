import { describe, expect, it } from "vitest";
import { omit } from "../json/value.ts";
import { replaceTools } from "./edit.ts";
import { readCatalog, readLocated } from "./read.ts";

function edit(text, change) {
  const [tool] = structuredClone(readCatalog(text).tools);
  change(tool.inputSchema, tool);
  return replaceTools(readLocated, text, new Map([[0, tool]]));
}

function inline(schema) {
  for (const [name, { $ref, ...own }] of Object.entries(schema.properties))
    schema.properties[name] = { ...schema.$defs[$ref.split("/").at(-1)], ...own };
  delete schema.$defs;
}

describe("an inlined definition keeps its text", () => {
  it("in JSON on one line, where two numbers round to the same", () => {
    const [A, B] = [
      '{"maximum":9223372036854775807,"x":1.0}',
      '{"maximum":9223372036854775806,"t":"\\u00e9"}',
    ];
    const text = `{"properties":{"b":{"$ref":"#/$defs/B"},"a":{"$ref":"#/$defs/A"}},"$defs":{"A":${A},"B":${B}}}`;
    expect(edit(text, inline)).toBe(`{"properties":{"b":${B},"a":${A}}}`);
  });

  it("in JSON with comments", () => {
    const text = `{
  "properties": {
    "a": { "$ref": "#/$defs/A" }, // first
    "b": {
      "$ref": "#/$defs/A", // why
      "title": "B"
    }
  }, // the properties
  "$defs": {
    // An id.
    "A": {
      "maximum": 1e3, // at most
      "properties": { "404": {}, "200": {} },
      /* last */
      "enum": [
        1.50, // cheap
        2
      ]
    }
  }
}`;
    const body = `// An id.
      "maximum": 1e3, // at most
      "properties": { "404": {}, "200": {} },
      /* last */
      "enum": [
        1.50, // cheap
        2
      ]`;
    expect(edit(text, inline)).toBe(`{
  "properties": {
    "a": {
      ${body}
    }, // first
    "b": {
      // why
      ${body},
      "title": "B"
    }
  } // the properties
}`);
  });

  it("in YAML", () => {
    const body = (indent) =>
      [
        'enum: ["yes", "no"] # quoted for YAML 1.1',
        "# Generous.",
        "maximum: 9223372036854775807",
        "description: |",
        "  Two",
        "",
        "  lines",
        "required:",
        "- 'on' # a key",
        "properties:",
        "    404: {}",
        "    200: {} # last",
      ]
        .map((line) => line && indent + line)
        .join("\n");
    const text = `properties:
  a:
    $ref: '#/$defs/A'
  b: {$ref: '#/$defs/A'}
type: object # the root
$defs:
      A: # An answer.
        ${body("        ").trim()}
`;
    const inlined = `    # An answer.\n${body("    ")}`;
    expect(edit(text, inline)).toBe(
      `properties:\n  a:\n${inlined}\n  b:\n${inlined}\ntype: object # the root\n`,
    );
  });
});

it("keeps the text of branches under a renamed keyword, and of limits that leave a branch", () => {
  const branches = "\n  - const: 'a' # one\n  - {const: 9007199254740993}\n";
  const renamed = edit(`properties: {}\noneOf:${branches}`, (schema) => {
    schema.anyOf = schema.oneOf;
    delete schema.oneOf;
  });
  expect(renamed).toBe(`properties: {}\nanyOf:${branches}`);
  const merged = edit(
    "properties: {}\nanyOf:\n  - type: integer\n    maximum: 0x10 # hex\n  - type: 'null'\n",
    (schema) => {
      Object.assign(schema, { type: ["integer", "null"], maximum: 16 });
      delete schema.anyOf;
    },
  );
  expect(merged).toBe("properties: {}\ntype: [integer, 'null']\nmaximum: 0x10 # hex\n");
});

it("changes a tool's other members, and those of the list, beside its schema", () => {
  const text =
    '{"tools":[{"name":"t","annotations":null,"inputSchema":{"a":1.0},"_meta":[]}],"nextCursor":null}';
  const [tool] = readCatalog(text).tools;
  const next = { ...tool, inputSchema: { a: 1, type: "object" }, extras: { _meta: {} } };
  expect(replaceTools(readLocated, text, new Map([[0, next]]), (result) => omit(result, "nextCursor"))).toBe(
    '{"tools":[{"name":"t","inputSchema":{"a":1.0,"type":"object"},"_meta":{}}]}',
  );
});
