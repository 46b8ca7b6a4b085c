import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { analyze } from "./library.ts";
import { toldOf } from "./testing/field-report.ts";

const folder = new URL("./testing/field-reports/", import.meta.url);
const read = (name) => JSON.parse(readFileSync(new URL(`${name}.json`, folder), "utf8"));

const WORDS = {
  "array-of-anything": /^error: VS Code.*no `items`/,
  "bedrock-prefixed-name-too-long": /^error: .*`mcp__plugin_.*the limit is 64/,
  "big-integer-id-rounded": /altered.*make them strings/,
  "go-boolean-output-property": /^error: Claude Code 2.1.233 loses every tool/,
  "inner-array-without-items": /^error: .*`rows\[\]` is an array with no `items`/,
  "langchain-forces-strict": /^error: .*`additionalProperties: false`/,
  "llama-cpp-long-max-length": /^warning: .*until 2026-08.*`maxLength: 50000`.*in the handler/,
  "moonshot-type-beside-any-of": /only inside the branches/,
  "names-collide-when-cut": /^error: .*`openNorthern.*`shutNorthern/,
  "null-for-optional": /^info: Some clients and models send null.*treat null as left out/,
  "nullable-array-split": /whole request.*`items` outside/,
  "nullable-items": /^error: .*is a list/,
  "object-without-properties": /^error: .*no `properties`/,
  "one-of-among-properties": /^error: .*not valid 2020-12/,
  "output-dangling-ref": /^error: .*loses every tool/,
  "output-extra-keys": /`litres` is not declared.*open its object/,
  "output-root-untyped": /^error: Cursor loses every tool/,
  "pattern-lookahead": /^error: .*lookahead.*`format`.*without the `pattern`/,
  "required-null": /^error: Cursor loses every tool/,
  "root-any-of-passed-on": /^error: .*`anyOf`/,
  "structured-content-missing": /Send `structuredContent`.*drop the output schema/,
  "type-among-properties": /^warning: .*not valid 2020-12/,
  "unicode-property-pattern": /^warning: .*Unicode property/,
  "zod4-on-old-sdk": /^warning: .*no parameters.*zod 4/,
};

it.each(readdirSync(folder).map((file) => file.replace(".json", "")))(
  "answers the report %s",
  async (name) => {
    expect(await toldOf(read(name))).toContainEqual(expect.stringMatching(WORDS[name]));
  },
);

it.each([
  ["object-without-properties", "empty-properties"],
  ["moonshot-type-beside-any-of", "type-into-branches"],
  ["llama-cpp-long-max-length", "describe-bounds"],
  ["pattern-lookahead", "describe-pattern"],
  ["nullable-array-split", "types-to-union"],
])("offers a patch for %s", async (name, patch) => {
  const { catalog, profile } = read(name);
  const options = { clients: [profile] };
  const { findings } = await analyze(catalog, options);
  const rejection = findings.find(({ harm }) => harm === "request-refused");
  expect(rejection.fix.id).toBe(patch);
});
