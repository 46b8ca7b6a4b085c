import { expect, it } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { useCli } from "../testing/build.ts";

const { run, write } = useCli();

it("looks up a rule, with its cause and evidence", async () => {
  expect((await run(["rules", "openai/array-without-items"])).stdout).toMatch(
    /array-without-items\).*Evidence +user-reported/s,
  );
  const { rules } = JSON.parse((await run(["rules", "tuple", "--format", "json"])).stdout);
  expect(rules.map(({ id }) => id)).toContain("codex/tuple-dropped");
  expect(await run(["rules", "no-such-thing"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("No rule matches"),
  });
});

it("shows a rule's two examples, and knows rules of every kind", async () => {
  const { stdout } = await run(["rules", "client/name-collision"]);
  expect(stdout).toMatch(/Flagged:.*"user\.get".*"user_get".*Passes:.*"user\.list"/s);
  const file = write("rules.json", [{ name: "a", inputSchema: { type: "object" } }]);
  const { stderr } = await run(["check", file, "--rule", "catalog/typo=off", "--rule", "catalog/empty=off"]);
  expect(stderr.match(/There is no rule.*/g)).toEqual(["There is no rule `catalog/typo`."]);
});

it("looks up a client, with its stages", async () => {
  expect((await run(["clients"])).stdout).toMatch(/^\* codex +Codex$/m);
  expect((await run(["clients", "codex"])).stdout).toContain("server → Codex → OpenAI API → model");
});

it("explains an error with its location, its fix and a link", async () => {
  const tools = ["fine", "plant"].map((name) => ({
    name,
    inputSchema: { type: "object", properties: { crops: { type: name === "fine" ? "string" : "array" } } },
  }));
  const file = write("garden.json", { tools });
  const error =
    "Failed to validate tool mcp_garden_plant: Error: tool parameters array type must have items.";
  const { stdout, code } = await run(["explain", file, "--error-file", write("error.txt", error)]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/plant \/properties\/crops garden.json:\d+.*Rejected by +VS Code.*whole request/s),
  ]);
  expect((await decodeCase(stdout.trim().split("\n").at(-1))).state).toMatchObject({
    tool: "plant",
    client: "vscode",
  });

  const causesOf = async (text) =>
    JSON.parse((await run(["explain", file, "--error", text, "--format", "json"])).stdout).causes;
  expect(await causesOf(error)).toMatchObject([
    { tool: "plant", schema: "input", pointer: "/properties/crops", client: "vscode" },
  ]);
  expect(await causesOf("Connection closed")).toEqual([]);

  const [, command = ""] = /Fix +wiretype (.*)/.exec(stdout) ?? [];
  expect((await run(command.split(" "))).code).toBe(0);
  expect(await causesOf(error)).toEqual([]);
});
