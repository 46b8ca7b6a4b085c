import { describe, expect, it } from "vitest";
import { CAUSES } from "../causes/index.ts";
import { checkReport } from "../report/check-report.ts";
import { reviewReport } from "../report/review-report.ts";
import { formatReport } from "./index.ts";
import { codeBlock, codeSpan, inertMessage } from "./markdown-text.ts";
import { REPORT_FORMATS } from "./types.ts";

const finding = {
  rule: "source/dangling-ref",
  severity: "error",
  cause: "dangling-ref",
  harm: "call-broken",
  title: "A `$ref` has no target",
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
  ...checkReport({ findings, clients: ["spec", "codex"], tools: [{ name: "find" }, { name: "list" }] }),
});
const print = (format, report, style = {}) =>
  formatReport(format, report, { color: false, verbose: false, ...style });

describe("report formats", () => {
  it.each(["text", "markdown"])(
    "%s does not pass a problem of the source off as a healthy call",
    (format) => {
      const delivered = { ...finding, outcome: "delivered" };
      expect(print(format, reportOf(delivered))).toContain(
        "Example call (delivered, but its validity cannot be decided)",
      );
      expect(print(format, reportOf({ ...delivered, step: "client" }))).toContain("Example call (may break)");
    },
  );

  it("opens a terminal report with who can use the server, and shows each cause with its code", () => {
    const texts = new Map([
      ["my dir/a,b.json", '{\n"properties": {\n    "q": {\n      "$ref": "#/x"\n    }\n}}'],
    ]);
    expect(print("text", { ...reportOf(finding), texts }).split("\n")).toEqual([
      "Some tools break in Codex. (a,b.json)",
      "  Partly usable       Codex: call broken in 1 tool",
      expect.stringMatching(/^ {2}Other clients +\d+ more: `--client all`$/),
      "  MCP specification   violated by 1 tool",
      "",
      "error: A `$ref` has no target, in `find`: call broken in every client.",
      "  my dir/a,b.json:3:5  find /properties/q",
      '  3 | "q": {',
      "    | ^",
      '  4 |   "$ref": "#/x"',
      "  `q` is 100% lost. [source/dangling-ref]",
      '  Example call (rejected): {"q":1}',
      "  Advice (not tried): Restore it.",
      "",
      "1 error in 2 tools. `--verbose` lists every finding.",
      "",
    ]);
  });

  it("frames only the part of a minified file that is at the position", () => {
    const text = `${"x".repeat(5000)}"q":{}${"y".repeat(5000)}`;
    const report = reportOf({ ...finding, position: { line: 1, column: 5001 } });
    const lines = print("text", { ...report, texts: new Map([[report.file, text]]) }).split("\n");
    const at = lines.findIndex((line) => line.endsWith("^"));
    expect(lines[at - 1].slice(lines[at].length - 1)).toMatch(/^"q":\{\}y{1,90}…$/);
  });

  it.each(["text", "markdown"])(
    "%s only counts the notes of a healthy catalog, unless they fail the run",
    (format) => {
      const report = reportOf({ ...finding, severity: "info", harm: "none" });
      expect(print(format, report)).toContain("1 note in 2 tools.");
      expect(print(format, report)).not.toContain("has no target");
      expect(print(format, report, { failing: ["info"] })).toContain("has no target");
    },
  );

  const inTools = (length) => Array.from({ length }, (_, index) => ({ ...finding, tool: `tool${index}` }));

  it.each(["text", "markdown", "github"])(
    "%s grows with causes, and only when verbose with locations",
    (format) => {
      const lineCount = (report) => print(format, report).split("\n").length;
      expect(lineCount(reportOf(...inTools(500)))).toBe(lineCount(reportOf(...inTools(20))));
      const verbose = print(format, reportOf(...inTools(20)), { verbose: true });
      expect(new Set(verbose.match(/tool\d+/g)).size).toBe(20);
      // The text format prints equal findings once, under all their locations.
      expect(verbose.match(/is 100%/g)).toHaveLength(format === "text" ? 1 : 20);
    },
  );

  it.each([
    ["error", 60],
    ["warning", 25],
  ])("keeps a report with every cause as a %s within %i lines", (severity, most) => {
    const all = Object.keys(CAUSES).map((cause) => ({ ...finding, cause, severity, tool: cause }));
    const text = print("text", reportOf(...all));
    expect(text.trimEnd().split("\n").length).toBeLessThanOrEqual(most);
    expect(text).toMatch(/Advice .*and \d+ more causes/s);
    if (severity === "warning") expect(print("github", reportOf(...all)).match(/^::/gm)).toHaveLength(5);
  });

  it("keeps a cause's example call, with its tool, when there is no room for its advice", () => {
    const all = Object.keys(CAUSES).map((cause) => ({ ...finding, cause, severity: "warning", tool: cause }));
    const text = print("text", reportOf(...all.slice(0, 6)));
    expect(text.match(/Advice/g)).toHaveLength(1);
    expect(text.match(/^ {2}Example call \(rejected\): \S+ \{"q":1\}$/gm)).toHaveLength(5);
  });

  it.each(["text", "markdown", "github"])("%s leaves out warnings when quiet", (format) => {
    const warning = { ...finding, cause: "tuple", severity: "warning", message: "A mere risk." };
    expect(print(format, reportOf(finding, warning))).toContain("A mere risk.");
    expect(print(format, reportOf(finding, warning), { quiet: true })).not.toContain("A mere risk.");
  });

  describe.each(["warning", "info"])("a finding at the level %s that fails the run", (severity) => {
    const style = { quiet: true, failing: [severity] };
    const problem = { ...finding, severity };
    const change = { ...problem, breaksCallers: true, change: { subject: "`q`", predicate: "is lost" } };
    const review = reviewReport({ tools: [], findings: [change], fixed: [], harmless: [], against: "old" });
    it.each(["text", "markdown", "github"])("is in a quiet %s check and review", (format) => {
      expect(print(format, reportOf(problem), style)).toContain("has no target");
      expect(print(format, { ...reportOf(), ...review }, style)).toContain("`q` is 100%");
    });
  });

  it.each(["markdown", "github"])(
    "verbose %s has a shared stage's finding once, with its clients",
    (format) => {
      const findings = ["gemini-cli", "codex"].map((client) => ({ ...finding, client }));
      expect(print(format, reportOf(...findings), { verbose: true }).match(/lost\.[\w ]*/g)).toEqual([
        expect.stringMatching(/^lost\. Found for (Codex and Gemini CLI|Gemini CLI and Codex)$/),
      ]);
    },
  );

  it("escapes a workflow command", () => {
    const [command] = print("github", reportOf(finding)).match(/^::.*/m);
    expect(command).toMatch(/^::error file=my dir\/a%2Cb.json,line=3,col=5,title=source\/dangling-ref::/);
    expect(command).toContain("%0Afind /properties/q: `q` is 100%25 lost.%0A");
  });

  it.each(["text", "markdown", "github", "sarif"])("%s points at a finding's own file", (format) => {
    expect(print(format, reportOf({ ...finding, file: "src/server.ts" }))).toContain("src/server.ts");
  });

  it("gives code scanning a real path, a region, descriptions, distinct hashes and doubled braces", () => {
    const live = { ...finding, position: undefined, message: "`{}` is {0}." };
    const report = {
      ...reportOf(live, live),
      source: "stdio server",
      file: undefined,
      anchorFile: "server.js",
    };
    const [{ results, tool }] = JSON.parse(print("sarif", report)).runs;
    expect(results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: "server.js" },
      region: { startLine: 1 },
    });
    expect(results[0].message.text).toContain("`{{}}` is {{0}}.");
    expect(new Set(results.map((each) => each.partialFingerprints.primaryLocationLineHash)).size).toBe(2);
    expect(tool.driver.rules[0].fullDescription.text).toBe("A `$ref` has no target. Restore it.");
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
      region: { startLine: 3, startColumn: 5, endLine: 3, endColumn: 6 },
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
    const change = {
      ...hostile,
      cause: "breaking-change",
      breaksCallers: true,
      change: { subject: name, predicate: name },
    };
    const review = reviewReport({
      tools: [{ tool: name, status: "added" }],
      findings: [hostile, change, change],
      fixed: [hostile],
      harmless: [{ ...hostile, release: "minor" }],
      against: name,
    });
    const text = print(format, { ...reportOf(hostile), ...review, source: name, file: name });
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(text).not.toMatch(/^\s*::error::/m);
    if (format === "json") expect(JSON.parse(text).findings[0].tool).toBe(name);
    const prose = text
      .replace(/^<\/?details>(<summary>[\w ,]+<\/summary>)?$/gm, "")
      .replace(/\\.|(`+)(?!`).*?[^`]\1(?!`)/g, "");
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

describe("GitHub's limits", () => {
  const many = (length, more) =>
    Array.from({ length }, (_, index) => ({ ...finding, pointer: `/properties/q${index}`, ...more }));

  it("SARIF keeps the worst 25,000 results, and says how many it left out", () => {
    const findings = [...many(25_001, { severity: "info" }), finding];
    const [run] = JSON.parse(print("sarif", { ...reportOf(), findings })).runs;
    expect([run.results.length, run.results[0].level]).toEqual([25_000, "error"]);
    expect(JSON.stringify(run.invocations)).toContain("2 mildest findings");
  });

  it.each([
    [many(3, { link: `https://example.com/#${"a".repeat(40_000)}` }), /q2.*comment:\*\* 2 links\./s],
    [many(1000), /q0.*comment:\*\* the last [\d,]+ lines\./s],
  ])("a comment fits, and says what it left out", (findings, expected) => {
    const comment = print("markdown", reportOf(...findings), { verbose: true });
    expect(comment.length).toBeLessThanOrEqual(65_536);
    expect(comment).toMatch(expected);
  });
});
