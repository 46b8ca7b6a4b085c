import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { classifyText } from "./classify-text.ts";

const textsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"));
const reports = textsIn("src/engine/explain/fixtures").map((text) => JSON.parse(text));

it("takes no real error for a catalog, whole or cut off", () => {
  const messages = reports.flatMap(({ message }) => [message, message.slice(0, -20)]);
  expect(messages.filter((message) => classifyText(message) === "other")).toEqual([]);
});

it("takes no catalog for an error, whole or cut off", () => {
  const catalogs = [...textsIn("public/examples"), ...reports.map(({ catalog }) => JSON.stringify(catalog))];
  const texts = catalogs.flatMap((text) => [text, text.slice(0, -20), `\`\`\`json\n${text}\n\`\`\``]);
  expect(texts.filter((text) => classifyText(text) !== "other")).toEqual([]);
});

it.each([
  ['{"type":"error","error":{"message":"tools: Tool names must be unique."}}', "error"],
  ['[{"error":{"code":400,"message":"Bad","details":{"properties":{}}}}]', "error"],
  ['{"jsonrpc":"2.0","id":1,"error":{"code":-32602,"mess', "error"],
  ["[2026-01-05] Error: the server has gone", "error"],
  ["tools: Tool names must be unique.", "prose"],
  ['{"name":"log_error","inputSchema":{"properties":{"error":{}}}}', "other"],
  ["name: log_error\ndescription: Logs a failed step.\ninputSchema:\n  type: object", "other"],
  ["https://example.org/error#v1.AAAA", "other"],
])("sorts %s", (text, kind) => {
  expect(classifyText(text)).toBe(kind);
});
