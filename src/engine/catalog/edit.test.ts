import { describe, expect, it } from "vitest";
import { replaceTools } from "./edit.ts";
import { createLocator } from "./locate.ts";
import { readCatalog, readLocated } from "./read.ts";

function edit(text, change, index = 0) {
  const tool = structuredClone(readCatalog(text).tools[index]);
  change(tool.inputSchema, tool);
  return replaceTools(readLocated, text, new Map([[index, tool]]));
}

const addType = (schema) => {
  schema.properties.a = { type: "object", ...schema.properties.a };
};

describe("replaceTools", () => {
  it("touches nothing but what changed", () => {
    const text = (a) =>
      `log line\r\n{ // top\r\n\t"type": "object", "maximum": 9007199254740993, "x": 1.0,\r\n\t"properties": {\r\n\t\t"a": {\r\n${a}\t\t\t"oneOf": [ {}, {} ], // why\r\n\t\t},\r\n\t},\r\n}\r\nbye`;
    expect(edit(text(""), addType)).toBe(text('\t\t\t"type": "object",\r\n'));
    expect(edit(text(""), () => {})).toBe(text(""));
  });

  it("keeps a record of JSON Lines, and an event, on its line", () => {
    const line = (name, a) => `data: {"name":"${name}","inputSchema":{"properties":{"a":${a}}}}\n`;
    expect(edit(line("x", "{}") + line("y", "{}"), addType, 1)).toBe(
      line("x", "{}") + line("y", '{"type":"object"}'),
    );
  });

  it("writes Gemini's notation back", () => {
    const text = (a) =>
      `{"name":"t","parameters":{"type":"OBJECT","title":null,"properties":{"a":{${a}"any_of":[{"type":"ARRAY","min_items":"1"}]}}}}`;
    expect(edit(text(""), addType)).toBe(text('"type":"OBJECT",'));
  });

  it("keeps YAML's comments and layout", () => {
    const text = (a) =>
      `# top\n- name: t # a name\n  inputSchema:\n    properties:\n      a:\n${a}        description: |\n          Two\n          lines\n\n      b: {type: string} # flow\n`;
    expect(edit(text(""), addType)).toBe(text("        type: object\n"));
  });

  it("changes the output schema, and gives a tool the parameters that it lacked", () => {
    const text = '{"name":"t","inputSchema":{},"outputSchema":{"a":1}}';
    expect(edit(text, (_, tool) => Object.assign(tool.outputSchema, { a: 2 }))).toBe(text.replace("1", "2"));
    expect(edit('{"type":"function","name":"t"}', (schema) => delete schema.properties)).toBe(
      '{"type":"function","name":"t","parameters":{"type":"object"}}',
    );
  });

  it("rejects a change that a YAML anchor would spread to another tool", () => {
    const text = "- name: a\n  inputSchema: &s\n    properties: {a: {}}\n- name: b\n  inputSchema: *s\n";
    expect(() => edit(text, addType)).toThrow(/anchor/);
    expect(readCatalog(edit(text, addType, 1)).tools.map((tool) => tool.inputSchema.properties.a)).toEqual([
      {},
      { type: "object" },
    ]);
  });
});

describe("createLocator", () => {
  const locatorOf = (text) => createLocator(readLocated(text));

  it("finds a pointer, or its nearest ancestor, counting only the tools that loaded", () => {
    const locate = locatorOf(
      '[7,\n{"name": "t",\n "inputSchema": {"properties": {\n  "a/b": {"anyOf": [{},\n   {}]}}},\n "outputSchema": {}}]',
    );
    expect(locate(0, "")).toEqual({ line: 3, column: 2 });
    expect(locate(0, "/properties/a~1b/anyOf/1")).toEqual({ line: 5, column: 4 });
    expect(locate(0, "/properties/a~1b/missing")).toEqual({ line: 4, column: 3 });
    expect(locate(0, "", "output")).toEqual({ line: 6, column: 2 });
    expect(locate(1, "")).toBeUndefined();
  });

  it("follows Gemini's notation in YAML", () => {
    const locate = locatorOf(
      "name: t\nparameters:\n  type: OBJECT\n  any_of:\n    - {}\n    - type: STRING\n",
    );
    expect(locate(0, "/anyOf/1")).toEqual({ line: 6, column: 7 });
  });
});
