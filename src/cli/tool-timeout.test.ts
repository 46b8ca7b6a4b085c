import { beforeAll, describe, expect, it } from "vitest";
import { useCli } from "./testing/build.ts";
import { dangling, tool } from "./testing/inputs.ts";

const { run, write } = useCli();

// Each run waits for its limit, so the runs overlap.
describe.concurrent("a tool that never finishes", () => {
  const endless = `${"a".repeat(60)}!`;
  const slow = tool("slow", {
    s: { type: "string", pattern: "^(a+)+$", default: endless, examples: [endless] },
  });
  const both = tool("slow", { ...slow.inputSchema.properties, tags: { type: "array" } });
  beforeAll(() => {
    write("slow.json", [slow, dangling("next")]);
    write("only.json", [both]);
  });
  const limited = (command, ...flags) => run([command, "slow.json", "--tool-timeout", "3", ...flags]);

  it("costs check and fix that tool alone", async () => {
    const { findings } = JSON.parse((await limited("check", "--format", "json")).stdout);
    expect(findings).toContainEqual(expect.objectContaining({ rule: "analysis/stopped", tool: "slow" }));
    expect(findings).toContainEqual(expect.objectContaining({ rule: "source/dangling-ref", tool: "next" }));
    const fixed = await limited("fix");
    expect(fixed).toMatchObject({ code: 1, stderr: expect.stringContaining("Left `slow` as it is") });
    expect(JSON.parse(fixed.stdout)[0]).toEqual(slow);
  });

  it("keeps the tool's other findings, and fails unless the rule is off", async () => {
    const check = (...flags) =>
      run(["check", "only.json", "--tool-timeout", "3", "--format", "json", ...flags]);
    const { code, stdout } = await check("--client", "openai", "--client", "claude-code");
    expect([code, JSON.parse(stdout).usability.map(({ level }) => level)]).toEqual([
      1,
      ["unusable", "unknown"],
    ]);
    expect(await check("--client", "claude-code", "--rule", "analysis/stopped=off")).toMatchObject({
      code: 0,
    });
  });

  it("costs simulate a message, and emit that tool alone", async () => {
    const call = await limited("simulate", "--tool", "slow", "--args", JSON.stringify({ s: endless }));
    expect(call).toMatchObject({ code: 2, stderr: expect.stringContaining("backtracks") });
    write(
      "loops.js",
      'import { z } from "zod"; export default (s) => { while (s.pattern); return z.any(); };',
    );
    const { code, stdout, stderr } = await limited("emit", "--converter", "./loops.js");
    expect([code, JSON.parse(stdout).tools.map(({ name }) => name), stderr]).toEqual([
      1,
      ["next"],
      expect.stringContaining("Left out `slow`"),
    ]);
  });
});
