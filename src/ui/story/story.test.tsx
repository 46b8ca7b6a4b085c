import { expect, test } from "vitest";
import { openPlayground, screen, toolOf, waitFor } from "../testing/playground.ts";

test.each([
  ["The bug", "opaque", "altered", "target lost its type, so Claude Code sends it as a string"],
  ["The fix", "loose-object", "delivered", "exactly what the model wrote"],
  ["The regression", "loose-object", "rejected", "zod rejects a valid call"],
  ["The follow-up", "object-unions", "altered", "content lost its type"],
  ["The real fix", "faithful", "delivered", "exactly what the model wrote"],
])("the step %s is an ordinary link", async (name, converter, outcome, words) => {
  const app = await openPlayground();
  const link = await screen.findByRole("link", { name });
  await app.user.click(link);
  await app.expectSelected("Converter", converter);
  await app.expectOutcome(outcome, words);
  expect(link).toHaveAttribute("aria-current", "step");

  const other = await openPlayground(link.href);
  await other.expectOutcome(outcome, words);
});

test("the story says nothing untrue of another client, and is not shown for a user's file", async () => {
  const app = await openPlayground();
  const story = () => screen.queryByRole("navigation", { name: /^The story/ });
  await app.user.click(await screen.findByRole("link", { name: "The real fix" }));
  await app.expectSelected("Converter", "faithful");
  await app.select("Client", "type-hint");
  await app.expectOutcome("rejected");
  expect(story()).not.toHaveTextContent("arrives");
  await app.click("Try resilient");
  await app.expectOutcome("delivered");

  await app.load([toolOf("label_jars", { labels: { type: "array" } })], "document-editor.json");
  await app.expectTools(["label_jars"]);
  await waitFor(() => expect(story()).toBeNull());
});
