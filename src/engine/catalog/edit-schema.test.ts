import { expect, test } from "vitest";
import { digitsIn } from "../json/parse.ts";
import { replaceSchema } from "./edit.ts";
import { readLocated } from "./read.ts";

const write = (text, typed, direction = "input") =>
  replaceSchema(readLocated, text, 0, direction, { value: JSON.parse(typed), digits: digitsIn(typed) });

test.each([
  ["JSON", (n) => `{"name":"t", /* why */ "inputSchema":{"maximum":${n}}}`],
  ["YAML", (n) => `name: t\ninputSchema:\n  maximum: ${n} # why\n`],
  ["TypeScript", (n) => `export const tools = [{ name: 't', inputSchema: { maximum: ${n} } }]; // why`],
  ["Gemini's notation", (n) => `{"name":"t","parameters":{"maximum":${n}}}`],
])("a large number is written into %s with the digits that were typed", (_, catalog) => {
  const [large, next] = ["9223372036854775807", "9223372036854775806"];
  expect(write(catalog(1), `{"maximum":${large}}`)).toBe(catalog(large));
  expect(write(catalog(large), `{"maximum":${next}}`)).toBe(catalog(next));
  expect(write(catalog(large), `{"maximum":${large}}`)).toBe(catalog(large));
});

test("digits that cannot be written are an error", () => {
  const text = JSON.stringify({ name: "t", inputSchema: '{"maximum":1}' });
  expect(() => write(text, '{"maximum":9223372036854775807}')).toThrow(/all its digits/);
});

test("the output schema is written alone", () => {
  const text = '{"name":"t","inputSchema":{"a":1},"outputSchema":{"a":1}}';
  expect(write(text, '{"a":2}', "output")).toBe(text.replace("1}}", "2}}"));
});
