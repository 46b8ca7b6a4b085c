import { expect, it } from "vitest";
import { simulate } from "../../engine/run/library.ts";
import { bugReport } from "./bug-report.ts";

it("keeps markup and fences in a user's text inert", async () => {
  const key = "`<img src=x>";
  const source = { type: "object", properties: { [key]: { type: "object", description: "```\n# Out" } } };
  const tool = "a`b\n# Heading";
  const catalog = { format: "", problems: [], tools: [{ name: tool, inputSchema: source }] };
  const result = await simulate(catalog, {
    tool,
    args: { [key]: {} },
    converter: "opaque",
    client: "type-hint",
  });
  const versions = { wiretype: "1", zod: "4", sdk: "1" };
  const report = bugReport({
    tool,
    converter: "opaque",
    result,
    versions,
    link: "#",
    schemas: { source, published: source },
  });

  const prose = report
    .replace(/^(`{3,})\w+\n[\s\S]*?\n\1$/gm, "")
    .replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/g, "");
  expect(report).toContain("<img src=x>");
  expect(prose).not.toMatch(/(?<!\\)<img|^# /m);
});
