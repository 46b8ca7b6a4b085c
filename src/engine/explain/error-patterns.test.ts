import { expect, it } from "vitest";
import { explain } from "../../index.ts";

const object = (properties, rest) => ({ type: "object", properties, ...rest });
const text = (rest) => ({ type: "string", ...rest });
const sound = { name: "count_rows", description: "Count.", inputSchema: object({ v: text() }) };
const culpritsOf = async (error, tool) => {
  const tools = [sound, { name: "plan_bed", description: "Plan.", inputSchema: object({}), ...tool }];
  return (await explain({ tools }, { error })).culprits.map(
    ({ finding }) => `${finding.tool} ${finding.pointer}`,
  );
};
const OPENAI = "Invalid schema for function 'mcp_garden_plan_bed':";
const GEMINI = "* GenerateContentRequest.tools[0].function_declarations[7].parameters";
const MOONSHOT = "tools.function.parameters is not a valid moonshot flavored json schema, details:";
const $defs = { T: text() };

it.each([
  [`${OPENAI} In context=('properties', 'v'), 'uri' is not a valid format.`, text({ format: "uri" })],
  [`${OPENAI} In context=('properties', 'v'), 'default' is not permitted.`, text({ default: "a" })],
  [`${OPENAI} In context=('properties', 'v'), schema must have a 'type' key.`, { description: "Any." }],
  [
    `${OPENAI} context=('properties', 'v'), $ref cannot have keywords {'title'}`,
    { $ref: "#/$defs/T", title: "V" },
  ],
  [
    `${OPENAI} In context=('properties', 'v'), 'required' is required to be supplied and to be an array including every key in properties. Extra required key 'b' supplied.`,
    object({}, { required: ["b"], additionalProperties: false }),
  ],
  [`${OPENAI} '^[\\\\p{L} ]+$' is not a 'regex'`, text({ pattern: "^[\\p{L} ]+$" })],
  [`${OPENAI} '^(?<y>a)$' is not a 'regex'`, text({ pattern: "^(?<y>a)$" })],
  [`${OPENAI} True is not of type 'number'.`, { type: "number", minimum: 0, exclusiveMinimum: true }],
  [`${OPENAI} [{'type': 'string'}] is not of type 'object', 'boolean'.`, { type: "array", items: [text()] }],
  [
    "Invalid JSON schema: regex lookaround is not supported. Found at $.properties.v.pattern.",
    text({ pattern: "^(?!a).+$" }),
  ],
  [`${GEMINI}.properties[v].items: missing field.`, { type: ["array", "null"], items: text() }],
  [`${GEMINI}.properties[v].enum[1]: cannot be empty`, text({ enum: ["a", ""] })],
  [
    `${GEMINI}.properties[v].format: only 'enum' and 'date-time' are supported for STRING type`,
    text({ format: "uri" }),
  ],
  [`${GEMINI}.properties[v].properties: should be non-empty for OBJECT type`, { type: "object" }],
  [
    `${GEMINI}.properties[v].required[0]: property is not defined`,
    object({ a: text() }, { required: ["b"] }),
  ],
  [
    "Invalid value at 'tools[0].function_declarations[3].parameters.properties[0].value.enum[0]' (TYPE_STRING), 1",
    { type: "integer", enum: [1] },
  ],
  [`${MOONSHOT} <At path 'properties.v': type is not defined>`, {}],
  [
    `${MOONSHOT} <At path 'properties.v.$ref': references must start with #/$de...`,
    { $ref: "#/properties/w" },
  ],
  [
    `${MOONSHOT} <At path 'properties.v.required': required property 'b' is not defined in properties>`,
    object({}, { required: ["b"] }),
  ],
  ["Failed to initialize samplers: failed to parse grammar", text({ maxLength: 65536 })],
  [
    'JSON schema conversion failed:\nUnrecognized schema: {"description":"Any value."}',
    { description: "Any value." },
  ],
  [
    "tools.4.custom: For 'integer' type, properties maximum, minimum are not supported",
    { type: "integer", maximum: 9, minimum: 1 },
  ],
  [
    "json: cannot unmarshal array into Go struct field .tools.function.parameters.properties.type of type string",
    { type: ["string", "null"] },
  ],
  [
    "invalid JSON schema for tool plan_bed, tools[1].function.parameters: '/properties/v/items' does not validate with https://json-schema.org/draft/2020-12/schema: expected object or boolean, but got array",
    { type: "array", items: [text()] },
  ],
  [
    'unknown format "uint32" ignored in schema at path "#/properties/v"',
    { type: "integer", format: "uint32" },
  ],
  ['strict mode: unknown keyword: "x-unit"', text({ "x-unit": "m" })],
  [
    "Skipping tool 'plan_bed' from MCP server 'garden' because it has missing types in its parameter schema.",
    {},
  ],
  [`${OPENAI} reference can only point to definitions defined at the top level`, { $ref: "#/properties/w" }],
  ["Invalid regular expression: /^[\\w-.]+$/u: Invalid character class", text({ pattern: "^[\\w-.]+$" })],
  ["can't resolve reference #/$defs/T from id #", { $ref: "#/$defs/T" }],
  [
    "Invalid arguments for tool plan_bed: v: Invalid input",
    { anyOf: [object({ a: text() }), { type: "array", items: text() }] },
  ],
  [
    "Skipping MCP tool `mcp__garden__plan_bed`: failed to build tool spec: invalid type",
    { type: "array", items: [text()] },
  ],
  ["JSON schema error at #/properties/v: unrecognized type strin", { type: "strin" }],
  ["JSON schema error at #/properties/v: schema must be an object", true],
  ["JSON schema error at #/properties/v: cannot resolve $ref #/$defs/U, U not found", { $ref: "#/$defs/U" }],
  [
    "JSON schema error at #/properties/v: unsupported $ref #, only references into the same document are supported",
    { $ref: "#" },
  ],
  ["KeyError: 'definitions'", { $ref: "#/definitions/T" }],
])("traces %s", async (error, v) => {
  const [first] = await culpritsOf(error, { inputSchema: object({ v, w: text() }, { $defs }) });
  expect(first).toBe("plan_bed /properties/v");
  expect(await culpritsOf(error, {})).toEqual([]);
});

const long = "list_all_upcoming_collections_for_a_street_and_week";
const outputSchema = object({ rows: { type: "integer" } }, { required: ["rows"] });

it.each([
  [
    "garden__plan_bed: tool parameter root must be an object type",
    { inputSchema: object({}, { anyOf: [{ required: ["a"] }] }) },
    "plan_bed ",
  ],
  [
    `${OPENAI} In context=(), object schema missing properties.`,
    { inputSchema: { type: "object" } },
    "plan_bed ",
  ],
  [
    "Invalid length for parameter toolConfig.tools[13].toolSpec.description, value: 0",
    { description: "" },
    "plan_bed ",
  ],
  [
    "Value at 'toolConfig.tools.38.member.toolSpec.name' failed to satisfy constraint: Member must have length less than or equal to 64",
    { name: long },
    `${long} `,
  ],
  ["tools.9.custom.name: String should match pattern '^[a-zA-Z0-9_-]{1,64}$'", { name: long }, `${long} `],
  [
    "Invalid 'tools[2].name': string does not match pattern '^[a-zA-Z0-9_-]+$'.",
    { name: "bed.plan" },
    "bed.plan ",
  ],
  [
    "Invalid 'tools[2].name': string does not match pattern '^[a-zA-Z0-9_-]+$'.",
    { name: `${long}_or_month` },
    undefined,
  ],
  ["Output validation error: 'rows' is a required property", { outputSchema }, "plan_bed /properties/rows"],
  [
    "Invalid structured content returned by tool plan_bed: None is not of type 'integer'\n\nOn instance['rows']:\n    None",
    { outputSchema },
    "plan_bed /properties/rows",
  ],
  [
    "Tool plan_bed has an output schema but no structured content was provided",
    { outputSchema },
    "plan_bed ",
  ],
  ["Input validation error: 'v' is a required property", { outputSchema }, undefined],
  [
    "Invalid schema for response_format 'reply': In context=(), 'additionalProperties' is required to be supplied and to be false.",
    {},
    undefined,
  ],
  ["Unsupported parameter: 'max_tokens' is not supported with this model.", {}, undefined],
  ["Function calling with a response mime type: 'application/json' is unsupported", {}, undefined],
  [
    "messages.3.content.0.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'",
    { name: long },
    undefined,
  ],
])("answers %s", async (error, tool, expected) => {
  expect((await culpritsOf(error, tool))[0]).toBe(expected);
});

const CALL = "Input validation error: Invalid arguments for tool plan_bed:";
const explainFor = (error, v, rest = {}) =>
  explain({ tools: [sound, { name: "plan_bed", inputSchema: object({ v }, rest) }] }, { error });

it.each([
  ["An MCP SDK", "Structured content does not match the tool's output schema: data must be object"],
  ["Gemini API or Vertex AI", `Unknown name "const" at 'tools[0]': Cannot find field.`],
  ["Codex", "Skipping MCP tool `plan_bed`: failed to build tool spec: invalid type: map"],
  ["llama.cpp", "JSON schema error at #/properties/v: schema must be an object"],
  [null, `${CALL} Invalid input: expected object, received string at v`],
  [null, "can't resolve reference #/$defs/T from id #"],
])("names %s as the sender of %s", async (sender, error) => {
  expect((await explain({ tools: [] }, { error })).meaning?.refusedBy).toBe(sender);
});

it.each([
  [
    `Unknown name "type" at 'tools[0].function_declarations[1].parameters.properties[0].value': Proto field is not repeating, cannot start list.`,
    { type: "integer" },
  ],
  [
    "Invalid value at 'tools[0].function_declarations[3].parameters.properties[0].value.enum[0]' (TYPE_STRING), 1",
    text({ enum: ["1"] }),
  ],
  [
    "tools.4.custom: For 'array' type, 'minItems' values other than 0 or 1 are not supported",
    { type: "array", items: text(), minItems: 1 },
  ],
  ["Error calling tool 'plan_bed': connection refused", {}],
  [`${CALL} Invalid input: expected string, received undefined at v`, {}],
])("finds no cause of %s where it is fixed or unrelated", async (error, v) => {
  expect((await explainFor(error, v)).culprits).toEqual([]);
});

it.each([
  [
    "valid pattern",
    `${OPENAI} "^[^\\\\0]+$" is not a "regex" (400)`,
    text({ pattern: "^[^\\0]+$" }),
    {},
    "provider",
    /schema is valid/,
  ],
  [
    "dialect",
    'no schema with key or ref "https://json-schema.org/draft/2020-12/schema"',
    text(),
    { $schema: "https://json-schema.org/draft/2020-12/schema" },
    "client",
    /schema is valid/,
  ],
  [
    "old version",
    "Skipping tool 'plan_bed' because it has missing types in its parameter schema.",
    {},
    {},
    "client",
    /only in older versions \(.*\d\)/,
  ],
])("says who should change: %s", async (_, error, v, rest, responsible, sentence) => {
  const { culprits } = await explainFor(error, v, rest);
  expect(culprits[0]).toMatchObject({ responsible, responsibility: expect.stringMatching(sentence) });
});

it("shows the finding at a path in an unknown wording as a likely cause", async () => {
  const { verdict, meaning, culprits } = await explainFor("We dislike '/properties/v'", { type: "array" });
  expect([meaning, culprits[0]?.finding.pointer, culprits[0]?.refusedBy]).toEqual([
    null,
    "/properties/v",
    null,
  ]);
  expect(verdict).toContain("likely cause");
});

it.each([`${CALL} Must be a weekday at v`, `${CALL} v: Must be a weekday`])(
  "does not deny a server's own refinement: %s",
  async (error) => {
    const { verdict, culprits } = await explainFor(error, text());
    expect([verdict, culprits]).toEqual([expect.stringContaining("--inside"), []]);
  },
);

const RESULT = "MCP error -32602: Output validation error: Invalid structured content for tool plan_bed:";
const dated = { outputSchema: object({ at: text(), rows: { type: "array", items: object({ v: text() }) } }) };

it.each([
  ["Invalid ISO datetime at at", "/properties/at"],
  ['Invalid option: expected one of "open"|"closed" at rows[0].v', "/properties/rows/items/properties/v"],
  ["Invalid input: expected array, received null at rows\nInvalid URL at at", "/properties/rows"],
  ["Needs at least one at rows", "/properties/rows"],
  ["rows.0.v: Invalid email address, at: Invalid URL", "/properties/rows/items/properties/v"],
  ['Unrecognized key: "extra"', ""],
])("finds the location of a result that zod rejects with %s", async (issues, pointer) => {
  for (const error of [`${RESULT} ${issues}`, JSON.stringify({ text: `${RESULT} ${issues}`, isError: true })])
    expect(await culpritsOf(error, dated)).toEqual([`plan_bed ${pointer}`]);
});

it("neither locates nor denies a rejected result at a path that the tool lacks", async () => {
  const tools = [{ ...sound, name: "plan_bed", ...dated }];
  const { verdict, culprits } = await explain({ tools }, { error: `${RESULT} Invalid URL at link` });
  expect([verdict, culprits]).toEqual([expect.stringContaining("did not find the location"), []]);
});

it("follows a path of positions into a definition only through a `$ref`", async () => {
  const error = `Unknown name "const" at 'tools[0].function_declarations[1].parameters.properties[0].value.any_of[0]': Cannot find field.`;
  const v = { anyOf: [{ $ref: "#/$defs/T" }] };
  const fixed = text({ const: "a" });
  expect((await explainFor(error, v, { $defs: { T: object({ op: fixed }) } })).culprits).toEqual([]);
  expect((await explainFor(error, text(), { $defs: { T: fixed } })).culprits).toEqual([]);
  for (const answer of [explainFor(error, v, { $defs: { T: fixed } }), explainFor(error, { anyOf: [fixed] })])
    expect(await answer).toMatchObject({
      verdict: expect.stringMatching(/^This may be .* only positions/),
      culprits: [{ advice: expect.stringContaining("`enum` of one value") }],
    });
});

it.each([
  [40, /^This may be .* adds 27 characters/],
  [60, /^This may be .* adds 7 characters/],
  [67, /^In `a+`, a tool has a name that clients reject\.$/],
])("says what it assumes of a name of %i characters", async (length, verdict) => {
  const error =
    "Invalid 'tools[7].function.name': string too long. Expected a string with maximum length 64, but got a string with length 67 instead.";
  expect((await explain({ tools: [{ ...sound, name: "a".repeat(length) }] }, { error })).verdict).toMatch(
    verdict,
  );
});

it.each([
  "MCP error -32603: Date cannot be represented in JSON Schema",
  "Literal `undefined` cannot be represented in JSON Schema",
  "Dynamic catch values are not supported in JSON Schema",
  "[toJSONSchema]: Non-representable type encountered: date",
])("sends %s to `check --inside`", async (error) => {
  for (const tools of [[], [sound]])
    expect(await explain({ tools }, { error })).toMatchObject({
      verdict: expect.stringContaining("check --inside"),
      meaning: { cause: "unpublishable" },
    });
});

it.each([
  [`${CALL} must start with T- at v`, "hidden-rule", /refinement/],
  ["tools: Tool names must be unique.", "duplicate-name", /Give each tool a name/],
  ["can't resolve reference #/$defs/T from id #", "dangling-ref", /Restore the definition/],
  [`${OPENAI} recursive schema`, "circular-ref", /schema of `plan_bed`/],
])("says what %s means where nothing fits", async (error, cause, advice) => {
  expect((await explainFor(error, text())).meaning).toMatchObject({
    cause,
    advice: expect.stringMatching(advice),
  });
});
