import { describe, expect, it } from "vitest";
import { noteLog } from "../../ui/testing/log.ts";
import { EXAMPLE, useCli } from "../testing/build.ts";
import { bug, comment } from "../testing/inputs.ts";

const { json, run, write } = useCli();

it("simulates the founding bug", async () => {
  const sent = { ...comment, target: JSON.stringify(comment.target) };
  expect(await json("simulate", EXAMPLE, ...bug)).toEqual({
    outcome: "altered",
    certainty: "observed",
    intended: comment,
    sent,
    received: sent,
    intendedValid: true,
    receivedValid: false,
    message: expect.stringContaining("`target`"),
  });
  expect(await run(["simulate", EXAMPLE, ...bug, "--expect", "delivered"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^altered /),
  });
});

it("keeps the digits of a number beyond 2^53, until a client rounds them", async () => {
  const id = "812345678901234567";
  const input = `{"name":"t","inputSchema":{"type":"object","properties":{"id":{"type":"integer","default":${id}}}}}`;
  expect((await run(["emit", "-"], { input })).stdout).toContain(`"default": ${id}`);
  const link = await run(["link", "-", "--only-tool", "--args", `{"id":${id}}`], { input });
  const { stdout } = await run([
    "simulate",
    link.stdout.trim(),
    "--client",
    "claude-code",
    "--format",
    "json",
  ]);
  expect(stdout.match(/"outcome": "\w+"|(?<="id": )\d+/g)).toEqual([
    '"outcome": "altered"',
    id,
    "812345678901234600",
    "812345678901234600",
  ]);
});

it("starts from a log's first call, and does not claim that the server passed it", async () => {
  const { stdout } = await run(["simulate", "-"], { input: noteLog() });
  expect(stdout).toMatch(/Model wrote .*note-canary.*Server +should pass it/s);
});

it.each([
  ["a JSON-RPC error", '{"jsonrpc":"2.0","id":0,"error":{"code":-32603,"message":"No."}}'],
  ["no answer", ""],
])("a recorded call that got %s is not delivered", async (_, answer) => {
  const input = noteLog(1).replace(/.*$/, answer);
  expect(await run(["simulate", "-", "--expect", "delivered"], { input })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Expected the result to be delivered, but it is blocked."),
  });
});

describe("own converters", () => {
  it("takes a default export or convertTool, and keeps their logs off stdout", async () => {
    write(
      "each.js",
      'import { z } from "zod"; console.log("hi"); export default (s) => (s.type === "string" ? z.string() : z.looseObject({}));',
    );
    write(
      "whole.js",
      'import { z } from "zod"; export const convertTool = () => z.object({ text: z.string() });',
    );
    expect((await json("simulate", EXAMPLE, ...bug, "--converter", "./each.js")).outcome).toBe("delivered");
    expect((await json("simulate", EXAMPLE, ...bug, "--converter", "./whole.js")).received).toEqual({
      text: "Hi",
    });
  });

  it("reports a module that is no converter, once", async () => {
    const result = await run(["check", EXAMPLE, "--converter", write("none.js", "export const a = 1;")]);
    expect(result).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/^error: .*needs a default export.*\n$/),
    });
  });
});
