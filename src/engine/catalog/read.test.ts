import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { MAX_CATALOG_BYTES, MAX_DEPTH, MAX_SOURCE_BYTES, MAX_TOOLS } from "./limits.ts";
import { loadCatalog } from "./load.ts";
import { readCatalog } from "./read.ts";
import { snapshotText } from "./snapshot.ts";
import { CatalogError } from "./types.ts";
import { catalogText, listedResult, listedTool } from "./write.ts";

const schema = { type: "object", properties: { q: { type: "string", minLength: 1 } }, required: ["q"] };
const find = { name: "find", description: "Finds “café” // not a comment,]", inputSchema: schema };
const ping = { name: "ping", description: "Pings.", inputSchema: { type: "object", properties: {} } };
const tools = [find, ping];
const pretty = JSON.stringify({ tools }, null, 2);
const json = JSON.stringify;
const rpc = (result, id = 1) => json({ jsonrpc: "2.0", id, result });
const as = (key) => tools.map(({ inputSchema, ...rest }) => ({ ...rest, [key]: inputSchema }));
const geminiFind = {
  name: "find",
  description: find.description,
  parameters: {
    type: "OBJECT",
    properties: { q: { type: "STRING", min_length: "1", any_of: null } },
    required: ["q"],
  },
};
const noParameters = { name: "ping", description: "Pings.", parameters: null };

function failure(input) {
  try {
    readCatalog(input);
  } catch (error) {
    expect(error).toBeInstanceOf(CatalogError);
    return error.message;
  }
  throw new Error("It was read.");
}

describe("formats", () => {
  it.each([
    ["a tools/list result", { tools }, "MCP"],
    ["its JSON-RPC envelope", { jsonrpc: "2.0", id: 1, result: { tools } }, "MCP"],
    ["a bare array", tools, "MCP"],
    ["an array of pages", [{ tools: [find], nextCursor: "2" }, { result: { tools: [ping] } }], "MCP"],
    [
      "toolName entries",
      { tools: tools.map(({ name, ...rest }) => ({ toolName: name, ...rest, mutates: false })) },
      "SuperDoc",
    ],
    ["an Anthropic request", { model: "m", messages: [], tools: as("input_schema") }, "Anthropic"],
    [
      "a Chat Completions list",
      as("parameters").map((tool) => ({ type: "function", function: tool })),
      "OpenAI Chat",
    ],
    [
      "a Responses request in a batch",
      {
        body: {
          tools: [
            { type: "function", ...as("parameters")[0] },
            { type: "function", ...noParameters },
          ],
        },
      },
      "OpenAI",
    ],
    ["the older functions", { functions: [as("parameters")[0], noParameters] }, "OpenAI"],
    ["Gemini's notation", [{ function_declarations: [geminiFind, noParameters] }], "Gemini"],
    ["Gemini declarations on their own", [geminiFind, noParameters], "Gemini"],
    [
      "a Gemini config",
      { config: { tools: [{ functionDeclarations: as("parametersJsonSchema") }] } },
      "Gemini",
    ],
    [
      "Gemini with one tools object",
      { tools: { functionDeclarations: as("parameters_json_schema") } },
      "Gemini",
    ],
  ])("reads %s", (_, value, label) => {
    const read = readCatalog(json(value));
    expect({ ...read, tools: read.tools.map(listedTool) }).toEqual({
      format: expect.stringContaining(label),
      tools,
      problems: [],
    });
  });

  it("says which client a provider format implies", () => {
    const entries = [
      geminiFind,
      as("parametersJsonSchema")[0],
      { ...as("parameters")[0], strict: true },
      { type: "function", function: { ...as("parameters")[0], strict: true } },
      { ...as("parameters")[0], strict: false },
      { ...as("input_schema")[0], strict: true },
      { ...find, strict: true },
    ];
    expect(entries.map((entry) => readCatalog(json(entry)).tools[0].writtenFor)).toEqual([
      "gemini",
      undefined,
      "openai-strict",
      "openai-strict",
      undefined,
      "anthropic-strict",
      undefined,
    ]);
  });

  it("gives a list back with every member, and with the malformed entries", () => {
    const invalid = { ...find, description: null, outputSchema: null, _meta: [] };
    const result = { tools: [invalid, { name: 7 }], nextCursor: null, _meta: [] };
    expect(listedResult(readCatalog(rpc(result)))).toEqual(result);
    const pages = rpc({ tools: [find], nextCursor: "2", _meta: 1 }) + rpc({ tools: [ping] }, 2);
    expect(readCatalog(pages).extras).toEqual({ _meta: 1 });
  });

  it("reads one tool, and one bare schema", () => {
    expect(readCatalog(json(find)).tools).toEqual([find]);
    expect(readCatalog(json(schema)).tools).toEqual([{ name: "schema", inputSchema: schema }]);
    expect(readCatalog(json({ title: "Query", ...schema })).tools[0].name).toBe("Query");
  });

  it("keeps an MCP tool as listed, and writes it so again", () => {
    const listed = {
      name: "a",
      description: null,
      annotations: null,
      inputSchema: { properties: { x: { type: "STRING" } } },
    };
    const read = readCatalog(json([listed])).tools;
    expect(read).toEqual([
      { name: "a", inputSchema: listed.inputSchema, extras: { description: null, annotations: null } },
    ]);
    expect(JSON.parse(catalogText(read)).tools).toEqual([listed]);
  });

  it("rewrites no property name and no data in a Gemini schema", () => {
    const properties = {
      type: { type: "STRING", enum: ["OBJECT"] },
      any_of: { type: "OBJECT", default: { type: "A", min_items: null } },
    };
    const [tool] = readCatalog(json({ name: "a", parameters: { type: "OBJECT", properties } })).tools;
    expect(tool.inputSchema.properties).toEqual({
      type: { type: "string", enum: ["OBJECT"] },
      any_of: { type: "object", default: { type: "A", min_items: null } },
    });
  });

  it.each(["json", "yaml"])("treats awkward keys as ordinary ones in %s", (syntax) => {
    const text =
      '{"type":"object","properties":{"__proto__":{"type":"string"},"constructor":{},"a/b":{},"~":{}}}';
    const [tool] = readCatalog(syntax === "json" ? text : stringify(JSON.parse(text))).tools;
    expect(json(tool.inputSchema)).toBe(text);
  });
});

describe("ways of saving", () => {
  const utf16 = Buffer.from(`\uFEFF${pretty}`, "utf16le");
  const yaml = stringify({ tools });
  const initialized = rpc({ capabilities: { tools: {} }, serverInfo: { name: "s" } }, 0);
  it.each([
    ["a byte order mark", `\uFEFF${pretty}`],
    ["UTF-8 bytes with a mark", Buffer.from(`\uFEFF${pretty}`)],
    ["UTF-16", utf16],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["CRLF", pretty.replaceAll("\n", "\r\n")],
    ["comments", `// {"tools": []}\n/* [{\n */\n${pretty.replace("[\n", '[ // "a\n /* } */')} // end`],
    ["trailing commas", pretty.replace(/([}\]"1])\n/g, "$1, /* last */\n")],
    [
      "a Markdown fence",
      `Call it with \`{"q": "x"}\`, as [here](a):\n\n\`\`\`json\n${pretty}\n\`\`\`\nThanks {all}.`,
    ],
    [
      "log lines",
      `[INFO] up {port: 1}\n{ pid: 1 }\n{"level":30,"name":"app"}\n12:00 [s] got: ${pretty}\n[2026-01-01] bye`,
    ],
    [
      "a client's log",
      `a [info] to: {"method":"x","params":{"text":"cut[9 chars truncated]\nb [info] from: ${rpc({ tools })} { metadata: undefined }`,
    ],
    ["JSON inside a string", json(pretty)],
    ["a string inside a string", json(json(pretty))],
    ["a list inside a string member", json({ tools: json(tools) })],
    ["JSON Lines of tools", `${json(find)}\n\n${json(ping)}\n`],
    ["tools copied out of an array", `${json(find)},\n${json(ping)},\n`],
    [
      "JSON Lines of messages",
      [
        initialized,
        json({ id: 1, method: "tools/list" }),
        rpc({ tools: [find], nextCursor: "n" }),
        rpc({ tools: [ping] }, 2),
      ].join("\n"),
    ],
    ["pages back to back", json({ tools: [find] }) + json({ tools: [ping] })],
    ["the same list twice", `${rpc({ tools })}\n${rpc({ tools }, 2)}`],
    [
      "an event stream",
      `: hello\r\n\r\nevent: message\r\nid: 1\r\ndata: ${initialized}\r\n\r\ndata: ${rpc({ tools })}\r\n\r\n: ping\r\ndata: [DONE]\r\n`,
    ],
    ["an event over several lines", `event: message\n${pretty.replace(/^/gm, "data: ")}\n\n`],
    ["YAML", `# tools\n---\n${yaml}`],
    ["YAML with a mark and CRLF", `\uFEFF${yaml.replaceAll("\n", "\r\n")}`],
    ["YAML with lone carriage returns", yaml.replaceAll("\n", "\r")],
    ["fenced YAML", `Here:\n\`\`\`yaml\n${yaml}\`\`\`\nDone: yes: no`],
    [
      "YAML in several fences",
      ["sh\nnpm start\n", ...tools.map((tool) => `yaml\n${stringify([tool])}`)]
        .map((block) => `Next:\n\`\`\`${block}\`\`\`\n`)
        .join(""),
    ],
    ["two lists in one object", json({ tools: [find], functions: [as("parameters")[1]] })],
    [
      "YAML documents with JSON in them",
      tools
        .map((tool) =>
          Object.entries(tool)
            .map(([key, value]) => `${key}: ${json(value)}`)
            .join("\n"),
        )
        .join("\n---\n"),
    ],
  ])("gives the clean file's result for %s", async (_, input) => {
    const clean = { format: "MCP tools/list result", tools, problems: [] };
    expect(readCatalog(input)).toEqual(clean);
    if (typeof input === "string") expect(await loadCatalog(input)).toEqual(clean);
  });

  it("rejects bytes that it cannot decode, with the line and the way to save the file", () => {
    expect(failure(Buffer.from(pretty.replace(/[“”]/g, ""), "latin1"))).toMatch(
      /^Line 5, column 32: .*save it as UTF-8.*iconv/,
    );
    expect(failure(Buffer.from(`\uFEFF${pretty.replace("é", "\uD800")}`, "utf16le"))).toMatch(
      /^Line 5, .*valid UTF-16/,
    );
  });

  it("keeps a replacement character that is really in the text, and reports it", () => {
    const { tools: read, problems } = readCatalog(Buffer.from(pretty.replace("é", "\uFFFD")));
    expect(read[0].description).toBe(find.description.replace("é", "\uFFFD"));
    expect(problems).toMatchObject([{ rule: "catalog/encoding", position: { line: 5 } }]);
  });

  it("asks for UTF-8 where UTF-16 has no byte order mark", () => {
    expect(failure(utf16.subarray(2))).toMatch(/UTF-16.*save it as UTF-8/);
  });

  it("writes out YAML aliases and merges", () => {
    const text =
      "- name: a\n  inputSchema: &s {type: object, title: A}\n- name: b\n  inputSchema:\n    title: B\n    <<: *s\n";
    expect(readCatalog(text).tools[1].inputSchema).toEqual({ type: "object", title: "B" });
  });
});

describe("problems", () => {
  const problemsOf = (text) =>
    readCatalog(text).problems.map(({ rule, position }) => `${rule} ${position?.line}:${position?.column}`);

  it("warns of duplicate keys and of integers beyond 2^53", () => {
    const text =
      '{"type": "object",\n "maximum": 9007199254740992,\n "minimum": -9007199254740993,\n "type": "object"}';
    expect(problemsOf(text)).toEqual(["catalog/unsafe-integer 3:13", "catalog/duplicate-key 4:2"]);
    expect(problemsOf("properties: {}\nmaximum: 9007199254740993\nproperties: {}\n")).toEqual([
      "catalog/unsafe-integer 2:10",
      "catalog/duplicate-key 3:1",
    ]);
  });

  it("reports each malformed tool at its location, and loads the rest", () => {
    const entries = [
      find,
      7,
      { inputSchema: {} },
      { name: "b" },
      { name: "c", inputSchema: [] },
      { name: "d", inputSchema: "{" },
      ping,
    ];
    const catalog = readCatalog(`[\n${entries.map((entry) => json(entry)).join(",\n")}]`);
    expect(catalog.tools).toEqual(tools);
    expect(catalog.problems.map(({ position, message }) => `${position.line} ${message}`)).toEqual([
      "3 An entry of the tool list was left out: it is a number, not an object.",
      "4 An entry of the tool list was left out: it has no `name`.",
      "5 The tool `b` was left out: it has no `inputSchema`.",
      "6 The tool `c` was left out: its `inputSchema` is an array, not an object.",
      "7 The tool `d` was left out: its `inputSchema` is a string, not an object.",
    ]);
  });

  it("reports a malformed line of JSON Lines", () => {
    expect(problemsOf(`${json(find)}\n{"name":"b"}\n${json(ping)}`)).toEqual(["catalog/malformed-tool 2:1"]);
  });

  it("says when a page is missing, a list changed, a schema is text, or a tool is built in", () => {
    expect(problemsOf(json({ tools, nextCursor: "n" }))).toEqual(["catalog/missing-page 1:2"]);
    const changed = `${json(tools)}\n${json([find, { ...ping, description: "New." }])}`;
    expect(problemsOf(changed)).toEqual(["catalog/repeated-list 1:1"]);
    expect(readCatalog(changed).tools[1].description).toBe("New.");
    expect(readCatalog(json({ ...find, inputSchema: json(schema) }))).toMatchObject({
      tools: [find],
      problems: [{ rule: "catalog/schema-as-text" }],
    });
    expect(problemsOf(json([{ type: "web_search" }, ...as("parameters")]))).toEqual([
      "catalog/built-in-tool 1:2",
    ]);
    expect(problemsOf(json([{ googleSearch: {} }, { functionDeclarations: [geminiFind] }]))).toEqual([
      "catalog/built-in-tool 1:2",
    ]);
    expect(readCatalog('{"tools":[]}').problems[0].rule).toBe("catalog/empty");
  });

  it.each([
    ['{\n  "tools": [\n    {"name": "a" "inputSchema": {}}\n  ]\n}', /^Line 3, column 18: A `,`/],
    ['{\r\n"tools": [\r\n', /^Line 3, column 1: .*cut off/],
    [`{"tools": ['a']}`, /^Line 1, column 12: .*double quotes/],
    ['{"tools": [{"name": "a", "x": True}]}', /column 31: .*Python/],
    ['{"properties": {}, "maximum": Infinity}', /column 31: JSON has no such number/],
    ['{"properties": {}, "minimum": -Infinity}', /column 31: .*number/],
    [`{"tools": [{name: "a"}]}`, /column 13: `name` is not JSON/],
    [`{"tools": [${json(find)}]}, ${json(ping)}]}`, /follows a complete value/],
    [`${json(find)}\n{"name":"b","inputSchema":{"type"}}\n${json(ping)}`, /^Line 2, /],
    [`${json(find)}\n{"name":"b",,"description":"c"}\n${json(ping)}`, /^Line 2, /],
    [pretty.slice(pretty.indexOf('"required"')), /^Line \d+.*follows a complete value/],
    ["tools:\n  - name: a\n   inputSchema: {}\n", /^Line 3, .*YAML/],
    ["tools:\n  - name:\u00A0a\n    inputSchema: {}\n", /^Line 2, .*no-break space/],
    ["tools: &t\n  - *t\n", /^Line 2, .*own anchor/],
    [`${json(schema)}\n${json(schema)}`, /^Line 2, column 1: A second schema/],
    ['{"jsonrpc":"2.0","error":{"message":"No."}}', /error response.*`No\.`/],
    ['{"mcpServers":{}}', /--config/],
    ['{"tools":{}}', /not an array/],
    [stringify({ tools: [find] }) + stringify({ tools: [ping] }), /^Line 12, .*`tools` appears again/],
    [`{"tools": [${json(find)}],\n"tools": []}`, /^Line 2, .*`tools` appears again/],
    ["{}", /No tools/],
    [" \n", /empty/],
    ["<html></html>", /HTML/],
  ])("rejects %j with its cause and location", (text, message) => {
    expect(failure(text)).toMatch(message);
  });

  it("says that a log is cut, wherever the cut starts and ends", () => {
    const line = `12:00 [info] Message from server: ${rpc({ tools })}`;
    for (let from = line.indexOf('"find"'); from < line.length - 1; from += 3)
      for (let to = from + 1; to < line.length; to += 7) {
        const cut = `started\n${line.slice(0, from)}[${to - from} chars truncated]${line.slice(to)}\nstopped`;
        expect(failure(cut)).toMatch(`Line 2, column ${from + 1}: The log is cut here`);
      }
  });

  it("reads a saved catalog whose description quotes a logger's marker", () => {
    const quoting = [{ ...ping, description: "Long output ends with [500 chars truncated]." }];
    expect(readCatalog(catalogText(quoting)).tools).toEqual(quoting);
  });

  it("reports an entry that holds a schema as malformed, not as built in", () => {
    const group = { type: "namespace", tools: as("parameters") };
    expect(problemsOf(json([group, ...as("parameters")]))).toEqual(["catalog/malformed-tool 1:2"]);
  });

  it.each([
    ["a missing page", json({ tools, nextCursor: "n" })],
    ["a list that was not read", `${json(tools)}\n${json([find, { ...ping, description: "New." }])}`],
    ["a malformed tool of a provider's list", json([...as("input_schema"), { name: "b" }])],
  ])("makes no snapshot of a catalog with %s", (_, text) => {
    expect(() => snapshotText(readCatalog(text))).toThrow(/^Line .*incomplete/);
  });

  it("never reads a cut-off file as a smaller catalog", () => {
    for (const text of [pretty, json(tools)])
      for (let end = 0; end < text.length; end++) failure(text.slice(0, end));
  });
});

describe("limits", () => {
  it("reads 32 MB, and no byte more", () => {
    const full = json(ping).padEnd(MAX_CATALOG_BYTES);
    expect(readCatalog(full).tools).toEqual([ping]);
    for (const input of [`${full} `, Buffer.from(`${full} `), full.replace("Pings", "Pingé")])
      expect(failure(input)).toMatch(/32 MB/);
  });

  it("reads 4 MB of YAML, and no byte more", () => {
    const full = `${stringify({ tools: [ping] })}#`.padEnd(MAX_SOURCE_BYTES);
    expect(readCatalog(full).tools).toEqual([ping]);
    expect(failure(`${full} `)).toMatch(/4 MB for YAML.*JSON/);
  });

  it("reads 10,000 tools, and no more", () => {
    const list = (length) => json(Array.from({ length }, (_, i) => ({ name: `t${i}`, inputSchema: {} })));
    expect(readCatalog(list(MAX_TOOLS)).tools).toHaveLength(MAX_TOOLS);
    expect(failure(list(MAX_TOOLS + 1))).toMatch(/10,000 tools/);
  });

  it.each([
    ["JSON", (inner) => `{"properties": {}, "default": ${inner}}`],
    ["YAML", (inner) => `properties: {}\ndefault: ${inner}`],
  ])("reads 200 levels of %s, and no more", (_, wrap) => {
    const nested = (depth) => wrap("[".repeat(depth - 1) + "]".repeat(depth - 1));
    expect(readCatalog(nested(MAX_DEPTH)).tools).toHaveLength(1);
    expect(failure(nested(MAX_DEPTH + 1))).toMatch(/^Line .*200 levels/);
    expect(failure(nested(20_000))).toMatch(/200 levels/);
  });

  it("rejects YAML aliases that double at each level", () => {
    const levels = Array.from({ length: 60 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`);
    expect(failure(`properties: {}\na0: &a0 ${"x".repeat(500)}\n${levels.join("\n")}`)).toMatch(
      /aliases.*32 MB/,
    );
  });
});
