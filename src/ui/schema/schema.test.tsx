import { expect, test } from "vitest";
import { openPlayground, screen, toolOf, waitFor } from "../testing/playground.ts";

test("the user can step through the changes in meaning", async () => {
  const app = await openPlayground();
  await app.expectText("changes", "type lost");
  await app.click("Next change");
  await app.expectText("changes", "structure erased");
  await app.click("Previous change");
  await app.expectText("changes", "Change 1 of 2");
  await app.tool("delete_blocks");
  await app.select("Converter", "faithful");
  await app.expectText("changes", "No change in meaning");
});

test("identical schemas are shown once, with the clients that change them", async () => {
  const app = await openPlayground();
  await app.load([toolOf("tag", { size: { type: "integer", minimum: 1 } })]);
  await app.expectText("schema-diff", "identical. These clients change it");
  await waitFor(() =>
    expect(screen.getByTestId("schema-diff").querySelectorAll(".editor pre")).toHaveLength(1),
  );
  await app.click("Codex", "schema-diff");
  await app.expectSelected("Client", "codex");
  await app.expectText("schema-diff", "widened");
});

test("the model's view has the description where the client cuts it", async () => {
  const app = await openPlayground();
  await app.load([{ ...toolOf("sort_jars", {}), description: `${"By size. ".repeat(300)}Never by colour.` }]);
  await app.expectOutcome("delivered");
  expect(screen.queryByTestId("tool-description")).toBeNull();
  await app.select("Client", "claude-code@2.1.295");
  await app.expectText("tool-description", /By size\./);
  expect(screen.getByTestId("tool-description")).not.toHaveTextContent("Never by colour");
});
