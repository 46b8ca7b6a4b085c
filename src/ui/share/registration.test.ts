import { expect, it } from "vitest";
import { registrationCode } from "./registration.ts";

const SOURCE = `const KEY = "sk-1"; server.registerTool("first", { title: ":)" }, async () => send("sk-2"));
server.tool(
  "second",
  { a: z.string().regex(/\\(/).refine((a, b) => a) },
  ({ a }) => send("sk-3"),
);
server.registerTool("third", {}, handle); const OTHER = "sk-4";
for (const each of tools) server.registerTool(each.name, { key: "sk-5" }, handle);
server.tool("fifth", { a: z.string().regex(/[(]/) }, handle); const LAST = "sk-6";`;

it.each([
  [1, "first", 'server.registerTool("first", { title: ":)" }, /* handler left out */);'],
  [2, "second", `${SOURCE.split("\n").slice(1, 4).join("\n")} /* handler left out */);`],
  [7, "third", 'server.registerTool("third", {}, handle);'],
  [8, "fourth", undefined],
  [9, "fifth", undefined],
])("takes from line %i only the registration of %s, or nothing", (line, tool, expected) => {
  expect(registrationCode(SOURCE, line, tool)).toBe(expected);
});
