import { describe, expect, it } from "vitest";
import { formatReport } from "./index.ts";
import { codeBlock, codeSpan, inertMessage } from "./markdown-text.ts";
import { REPORT_FORMATS } from "./types.ts";

const finding = {
  rule: "source/dangling-ref",
  severity: "error",
  title: "A `$ref` leads nowhere",
  tool: "find",
  pointer: "/properties/q",
  schema: "input",
  step: "source",
  client: null,
  message: "`q` is 100% lost.",
  advice: "Restore it.",
  witness: { q: 1 },
  outcome: "rejected",
  certainty: null,
  evidence: [],
  position: { line: 3, column: 5 },
};
const reportOf = (...findings) => ({
  wiretypeVersion: "1.0.0",
  source: "a,b.json",
  file: "my dir/a,b.json",
  converter: "none",
  tools: 2,
  findings,
});
const print = (format, report, style = {}) =>
  formatReport(format, report, { color: false, verbose: false, ...style });

describe("report formats", () => {
  it.each(["text", "markdown"])("%s does not pass a fault of the source off as a healthy call", (format) => {
    const delivered = { ...finding, outcome: "delivered" };
    expect(print(format, reportOf(delivered))).toContain(
      "Call (delivered, but not valid by the source schema)",
    );
    expect(print(format, reportOf({ ...delivered, step: "client" }))).toContain("Call (delivered)");
  });

  it.each(["text", "markdown", "github"])("%s counts the tools that were not checked", (format) => {
    const stopped = { ...finding, rule: "analysis/stopped", severity: "warning" };
    expect(print(format, reportOf(stopped))).toContain("1 warning in 2 tools. 1 tool could not be checked.");
  });

  it("groups a terminal report, and shortens it unless asked not to", () => {
    expect(print("text", reportOf(finding))).toBe(
      [
        "error A `$ref` leads nowhere [source/dangling-ref]",
        "  find /properties/q  my dir/a,b.json:3:5",
        "    `q` is 100% lost.",
        '    Call (rejected): {"q":1}',
        "  Advice: Restore it.",
        "",
        "1 error in 2 tools. (a,b.json, converter none)\n",
      ].join("\n"),
    );
    const many = reportOf(...Array(12).fill(finding));
    expect(print("text", many)).toContain("and 2 more");
    expect(print("text", many, { verbose: true }).match(/100%/g)).toHaveLength(12);
  });

  it("escapes a workflow command", () => {
    expect(print("github", reportOf(finding)).split("\n")[0]).toBe(
      '::error file=my dir/a%2Cb.json,line=3,col=5,title=source/dangling-ref::find /properties/q: `q` is 100%25 lost.%0ARestore it.%0ACall: {"q":1}',
    );
  });

  it("gives SARIF results their rule and region", () => {
    const [run] = JSON.parse(
      print("sarif", reportOf(finding, { ...finding, rule: "a/b", severity: "info" })),
    ).runs;
    expect(run.results.map(({ level, ruleIndex }) => [level, run.tool.driver.rules[ruleIndex].id])).toEqual([
      ["error", finding.rule],
      ["note", "a/b"],
    ]);
    expect(run.results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "my%20dir/a%2Cb.json" },
      region: { startLine: 3, startColumn: 5 },
    });
  });

  const name = "x\u001b[2J\u009b\u202e\r\n::error::y `<img src=x> [a](b) @team";
  const hostile = {
    ...finding,
    tool: name,
    pointer: `/${name}`,
    message: `\`${name}\` breaks.`,
    witness: { [name]: name },
  };

  it.each(REPORT_FORMATS)("keeps names inert in %s", (format) => {
    const review = { tools: [{ tool: name, status: "added" }], fixed: [hostile] };
    const text = print(format, { ...reportOf(hostile), source: name, file: name, review });
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(text).not.toMatch(/^\s*::error::/m);
    if (format === "json") expect(JSON.parse(text).findings[0].tool).toBe(name);
    const prose = text.replace(/\\.|(`+)(?!`).*?[^`]\1(?!`)/g, "");
    if (format === "markdown") expect(prose).not.toMatch(/[<[`]|@team/);
  });
});

describe("Markdown text", () => {
  it("fences code with more backticks than it holds", () => {
    expect(codeSpan("a")).toBe("`a`");
    expect(codeSpan("`a``\nb")).toBe("``` `a``\\nb ```");
    expect(codeBlock("```\nx", "json")).toBe("````json\n```\nx\n````");
  });

  it("keeps a message's code spans, and nothing else", () => {
    expect(inertMessage("`a_b` is *<b>* at https://x ` y")).toBe(
      "`a_b` is \\*\\<b\\>\\* at https\\://x \\` y",
    );
    expect(inertMessage("1. one")).toBe("1\\. one");
  });
});
