import { expect, it } from "vitest";
import { CLIENT_IDS, clientNames } from "../../engine/clients/ids.ts";
import { clientOptions, groupClients, variantLabel } from "./names.ts";

it("puts every client in one group", () => {
  const grouped = groupClients(CLIENT_IDS).flatMap(({ clients }) => clients);
  expect(grouped.toSorted()).toEqual(CLIENT_IDS.toSorted());
});

it("names a pinned version by its range", () => {
  expect(
    ["claude-code@2.1.233", "claude-code@2.1.245", "claude-code@2.1.246", "mastra-google"].map(variantLabel),
  ).toEqual(["2.1.190–245", "2.1.190–245", "2.1.246–273", "Google"]);
});

it("names a product once", () => {
  expect(clientNames(["mastra-google", "codex", "mastra-openai", "mastra-anthropic"])).toEqual([
    "Mastra (all 3)",
    "Codex",
  ]);
  expect(clientNames(["mastra-google", "openai"])).toEqual(["Mastra (Google)", "OpenAI API"]);
  expect(clientNames(["mastra-google", "mastra-openai"])).toEqual(["Mastra (Google, OpenAI)"]);
  expect(clientNames(["claude-code@2.1.233", "claude-code@2.1.300"])).toEqual([
    "Claude Code (2.1.233, 2.1.300)",
  ]);
});

it("offers every client, each range of versions and the selected version, under its product", () => {
  const options = clientOptions("claude-code@2.1.233");
  expect(options.map(([id]) => id)).toEqual(expect.arrayContaining(CLIENT_IDS));
  expect(options).toEqual(
    expect.arrayContaining([
      ["claude-code@2.1.233", "Claude Code 2.1.233", "Claude Code"],
      ["claude-code@2.1.245", "Claude Code 2.1.190–245", "Claude Code"],
      ["claude-code@2.1.273", "Claude Code 2.1.246–273", "Claude Code"],
      ["mastra-google", "Mastra (Google)", "Mastra"],
      ["codex", "Codex", "Agents"],
    ]),
  );
});
