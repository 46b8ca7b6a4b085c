import { expect, it } from "vitest";
import { CLIENT_IDS } from "../../engine/clients/ids.ts";
import { clientNames, groupClients } from "./names.ts";

it("puts every client in one group", () => {
  const grouped = groupClients(CLIENT_IDS).flatMap(({ clients }) => clients);
  expect(grouped.toSorted()).toEqual(CLIENT_IDS.toSorted());
});

it("finds clients by every word of a search", () => {
  expect(groupClients(CLIENT_IDS, "google MASTRA")).toEqual([
    { title: "Frameworks", clients: ["mastra-google"] },
  ]);
});

it("names a product once only where all its routes are there", () => {
  expect(clientNames(["mastra-google", "codex", "mastra-openai", "mastra-anthropic"])).toEqual([
    "Mastra (all 3)",
    "Codex",
  ]);
  expect(clientNames(["mastra-google", "openai"])).toEqual(["Mastra (Google)", "OpenAI API"]);
});
