import { expect, test } from "vitest";
import { openPlayground, screen, toolOf, waitFor, within } from "../testing/playground.ts";

test("a cut-off or corrupt link is reported, and the page still works", async () => {
  const link = await (await openPlayground()).share("Copy link to this tool");
  const flipped = link.slice(0, -30) + (link.at(-30) === "A" ? "B" : "A") + link.slice(-29);
  for (const [broken, words] of [
    [link.slice(0, -40), "cut off"],
    [flipped, "corrupt"],
  ]) {
    const other = await openPlayground(broken);
    await other.expectText("error", words);
    await other.expectOutcome("altered");
  }
});

test("opening a link, and editing it, keeps the draft", async () => {
  const app = await openPlayground();
  const link = await app.share("Copy link to this tool");
  await app.load([toolOf("plant_bulbs", { depth: { type: "integer" } }), toolOf("water_bulbs", {})]);
  await app.expectOutcome("delivered");
  app.follow(link);
  await app.expectTools(["add_comment"]);
  await app.expectOutcome("altered");
  await app.replaceText("payload", "{}");
  await app.expectOutcome("rejected");
  await app.menu("Open", "mine.json");
  await app.expectTools(["plant_bulbs", "water_bulbs"]);
});

test("a case file keeps the typed call while a sample is shown", async () => {
  const samples = () => within(screen.getByRole("combobox", { name: "Sample" })).getAllByRole("option");
  const app = await openPlayground();
  await app.replaceText("payload", '{ "mine": 1 }');
  await app.expectOutcome("rejected");
  await app.select("Sample", samples()[1].textContent);
  await app.expectOutcome("altered");
  const file = await app.downloaded(() => app.menu("Share", "Download as a file"));

  const other = await openPlayground();
  await other.upload("catalog-file", file, "case.json");
  await waitFor(() => expect(samples()[0]).toHaveTextContent(/Your/));
  await other.expectOutcome("altered");
  await other.select("Sample", samples()[0].textContent);
  await other.expectText("payload", "mine");
});
