import { expect, test } from "vitest";
import { CLIENT_IDS } from "../../engine/clients/ids.ts";
import { noteLog } from "../testing/log.ts";
import { openPlayground, screen, toolOf, waitFor, within } from "../testing/playground.ts";

test("the verdict follows the payload, with the SDK's own text", async () => {
  const app = await openPlayground();
  await app.replaceText("payload", '{ "target": "x", "text": 5 }');
  await app.expectOutcome("rejected", "so does the source schema");
  await app.expectText("step-3", "Input validation error");

  await app.replaceText("payload", '{\n  "text": oops }');
  await app.expectText("error", "Line 2, column 11");
  await app.expectNoVerdict("Line 2, column 11");
  await app.replaceText("payload", "[]");
  await app.expectNoVerdict("must be a JSON object");
  expect(screen.getByTestId("step-1")).not.toHaveTextContent("not JSON");

  await app.replaceText("payload", '{ "target": { "kind": "block", "blockId": "b" }, "text": "Hi" }');
  await app.expectOutcome("altered");
  await app.select("Client", "spec");
  await app.expectOutcome("delivered");
});

test("the user's samples are named, are part of the link, and can be deleted", async () => {
  const app = await openPlayground();
  await app.replaceText("payload", '{ "text": "No target" }');
  await app.select("Sample", "Save as sample…");
  await app.user.type(await screen.findByRole("textbox", { name: /^Name/ }), "Forgot the target{Enter}");
  await app.select("Sample", "Documented example 2");
  await app.expectOutcome("altered");

  const other = await openPlayground(await app.share("Copy link to this tool"));
  await other.select("Sample", "Forgot the target");
  await other.expectOutcome("rejected");
  await other.click("Delete sample");
  await waitFor(() =>
    expect(screen.getByRole("combobox", { name: "Sample" })).not.toHaveTextContent("Forgot the target"),
  );
});

test("one call runs through all clients at once", async () => {
  const app = await openPlayground();
  await app.click("All clients");
  const table = await screen.findByRole("table", { name: "This call in every client" });
  await waitFor(() => {
    const rows = within(table).getAllByRole("row");
    const rowOf = (client) => rows.find((row) => row.textContent.includes(client));
    // The story's version has a row of its own.
    expect(within(table).getAllByRole("button")).toHaveLength(CLIENT_IDS.length + 1);
    expect(rowOf("2.1.233")).toHaveTextContent("altered");
    expect(rowOf("Codex")).toHaveTextContent("delivered");
  });
});

test("resilient parses JSON text, on SDK 2.x too, and the link records the SDK", async () => {
  const app = await openPlayground();
  await app.tool("insert_content");
  await app.select("Client", "type-hint");
  await app.select("Converter", "faithful");
  await app.expectOutcome("rejected", "as a string");
  await app.select("SDK", "2");
  await app.select("Converter", "resilient");
  await app.expectOutcome("delivered", "turns it back");

  const other = await openPlayground(await app.share("Copy link to the whole catalog"));
  await other.expectOutcome("delivered", "turns it back");
  await other.expectSelected("SDK", "2");
});

test("the Code tab gives zod source for the chosen converter", async () => {
  const app = await openPlayground();
  await app.view("Code");
  await app.expectText("zod-code", "z.unknown()");
  await app.select("Converter", "faithful");
  await app.expectText("zod-code", "discriminatedUnion");
  expect(await app.copied(() => app.click("Copy"))).toContain('z.literal("range")');

  const outputSchema = { type: "object", properties: { grams: { type: "number" } } };
  await app.load([{ ...toolOf("weigh_jar", {}), outputSchema }]);
  await app.select("Converter", "faithful");
  await app.view("Code");
  await app.click("Result");
  await app.expectText("zod-code", /export const outputSchema.*grams/);
});

test("the example shows a rejected result, its stage and its key, and so does its link", async () => {
  const app = await openPlayground();
  await app.menu("Examples", "A rejected result");
  await app.expectOutcome("blocked", "courier");
  await app.expectText(await app.find(".json [data-tone]", "step-2"), "courier");
  await app.expectText("step-3", "must NOT have additional properties");
  await app.expectText("schema-diff", "arrives");

  const report = await app.share("Copy bug report");
  for (const part of ["A result of `track_parcel` is blocked", "rejected it: ", "**Output schema**"])
    expect(report).toContain(part);
  expect(await app.share("Copy as Playwright test")).toContain("the result of track_parcel");
  const link = await app.share("Copy link to this tool");

  await app.select("Client", "opencode");
  await app.expectOutcome("blocked", /SDK.*opencode/);

  const other = await openPlayground(link);
  await other.expectOutcome("blocked", "courier");
  await other.expectTools(["track_parcel"]);
});

test("a tool that a later one blocks is never shown as delivered, and its link and report have the cause", async () => {
  const blocker = toolOf("label_jars", { labels: { type: "array" } });
  const app = await openPlayground();
  await app.select("Client", "vscode");
  await app.load([blocker], "first.json");
  await app.expectOutcome("blocked");
  const outcomes = new Set();
  const observer = new MutationObserver(() =>
    outcomes.add(screen.queryByTestId("call-outcome")?.dataset.outcome),
  );
  observer.observe(document.body, { subtree: true, attributeFilter: ["data-outcome"], childList: true });
  await app.load([...Array.from({ length: 40 }, (_, n) => toolOf(`sound_${n}`, {})), blocker]);
  await app.expectOutcome("blocked", "label_jars blocks every tool");
  observer.disconnect();
  expect(outcomes).toContain("blocked");
  expect(outcomes).not.toContain("delivered");

  expect(await app.share("Copy bug report")).toMatch(/Schema of `label_jars`[^{]*\{\s*"type": "array"/);
  await app.click("Share");
  await app.expectText(await screen.findByRole("menu"), "any tool that blocks it");
  const link = await app.copied(() =>
    app.user.click(screen.getByRole("menuitem", { name: /link to this tool/ })),
  );
  const other = await openPlayground(link);
  await other.expectOutcome("blocked", "label_jars");
  await other.expectTools(["sound_0", "label_jars"]);
});

test("a call, a sample or code that is replaced is not lost", async () => {
  const app = await openPlayground();
  await app.replaceText("payload", '{ "text": "mine" }');
  await app.step("The regression");
  await app.expectSelected("Converter", "loose-object");
  history.back();
  await app.expectText("payload", "mine");

  await app.paste('{ "text": "stray" }');
  await app.expectText("payload", "stray");
  await app.click("Undo");
  await app.expectText("payload", "mine");

  await app.select("Sample", "Documented example 2");
  await app.select("Sample", "Save as sample…");
  await app.user.type(await screen.findByRole("textbox", { name: /^Name/ }), "Twice{Enter}{Enter}");
  const samples = screen.getByRole("combobox", { name: "Sample" });
  await app.expectText(samples, "Twice");
  await app.select("Sample", "Documented example 2");
  await waitFor(() => expect(samples).toHaveDisplayValue("Documented example 2"));
  await app.select("Sample", "Your call");
  await app.expectText("payload", "mine");

  await app.user.click(screen.getByTestId("own-code"));
  await app.replaceText("own-code-pane", "// precious");
  await app.select("Start from", "opaque");
  await app.expectText("own-code-pane", "z.unknown()");
  await app.click("Undo");
  await app.expectText("own-code-pane", "precious");
});

test("a result whose answer is lost is not green", async () => {
  const app = await openPlayground();
  await app.load([toolOf("weigh_jar", {})]);
  await app.click("Result");
  const result = {
    content: [{ type: "text", text: "The jar of plums on the top shelf weighs 412 grams." }],
    structuredContent: { ok: true },
  };
  await app.replaceText("payload", JSON.stringify(result));
  await app.expectOutcome("altered", "structuredContent");
  expect(screen.getByRole("region", { name: "Verdict" })).toHaveAttribute("data-tone", "error");
  await app.expectText("step-3", "lost it");
  expect(screen.getByTestId("step-4")).not.toHaveTextContent("412");
});

test("a recorded result is not called valid where the client rejects its timestamp", async () => {
  const app = await openPlayground();
  await app.load(noteLog(), "notes.jsonl");
  await app.select("Client", "mcp-sdk-1");
  await app.click("Result");
  await app.select("Sample", "Recorded, line 5: a problem");
  await app.expectOutcome("blocked", "savedAt");
  await app.expectText("step-1", "invalid for this client");
  await app.select("Sample", "Recorded, line 7");
  await app.expectText("step-1", "a valid result");
});
