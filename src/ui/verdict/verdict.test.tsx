import { expect, test } from "vitest";
import { openPlayground, screen, toolOf, waitFor } from "../testing/playground.ts";

const verdict = () => screen.getByRole("region", { name: "Verdict" });
const expectTone = (tone) => waitFor(() => expect(verdict()).toHaveAttribute("data-tone", tone));
const selectedRow = () => screen.getByRole("treeitem", { selected: true });

test("the verdict says how it is known: predicted for a client, and ran for zod", async () => {
  const app = await openPlayground();
  await app.click(/^predicted observed in Claude Code 2.1.233/);
  await app.expectText(verdict(), "claude-code/typeless-stringified");
  await app.tool("insert_content");
  await app.select("Converter", "loose-object");
  await app.expectOutcome("rejected", "ran real zod");
});

test("a call that cannot be judged, or that arrives under a warning, is not green", async () => {
  const app = await openPlayground();
  await app.load([toolOf("lost", { jar: { $ref: "#/$defs/Gone" }, note: { type: "string" } })]);
  await app.select("Client", "spec");
  await app.replaceText("payload", '{ "jar": [7] }');
  await app.expectOutcome("delivered", "not checked");
  await expectTone("warning");
  await app.replaceText("payload", '{ "note": "plums" }');
  await app.expectOutcome("delivered", /This call arrives.*Gone/);
  await expectTone("warning");
});

test("the tree follows the property that the verdict names, until the user selects one", async () => {
  const app = await openPlayground();
  const point = { type: "object", properties: { x: { type: "number" }, y: { type: "number" } } };
  await app.load([toolOf("plot", { from: point, label: { type: "string" } })]);
  await app.view("Tree");
  await app.replaceText("payload", '{ "label": 1 }');
  await waitFor(() => expect(selectedRow()).toHaveTextContent("label"));
  await app.replaceText("payload", '{ "from": { "y": "up" } }');
  await waitFor(() => expect(selectedRow()).toHaveTextContent(/^y/));

  await app.user.click(screen.getByRole("treeitem", { name: /^x/ }));
  await app.replaceText("payload", '{ "label": 2 }');
  await app.expectOutcome("rejected", "label");
  expect(selectedRow()).toHaveTextContent(/^x/);
});

test("a verified fix is offered on the verdict", async () => {
  const app = await openPlayground();
  await app.load([toolOf("label_jars", { labels: { type: "array" } })]);
  await app.select("Client", "vscode");
  await app.expectOutcome("blocked");
  await app.click("Fix…", verdict());
  await app.click(/^Apply/);
  await app.expectOutcome("delivered");
});

test("the heading has the tool's hints and tokens, and shows where the client cuts its description", async () => {
  const app = await openPlayground();
  const description = `${"Weighs a jar. ".repeat(1200)}Never in ounces.`;
  await app.load([{ ...toolOf("weigh", {}), description, annotations: { readOnlyHint: true } }]);
  await app.expectText("tool-description", /Claude Code cuts it after.*read-onlyabout 4,\d00 tokens/);
  await app.expectText(await app.find("del", "tool-description"), /Never in ounces.$/);
});

test("the property that the verdict names is shown in every client, and a click chooses one", async () => {
  const app = await openPlayground();
  await app.view("Tree");
  const forms = await screen.findByRole("region", { name: "In every client" });
  await app.expectText(forms, /target in every client.*type lost/);
  await app.click("Codex", forms);
  await app.expectSelected("Client", "codex");
});

test.each([
  ["## Purpose\n\nWeighs a jar. Never in ounces.", "Weighs a jar."],
  ["# Weigh\r\n### Use\r\nFor jars\r\nOnly", "For jars"],
  ["# Weigh a jar", "Weigh a jar"],
  ["#1 scale for jars.", "#1 scale for jars."],
])("the heading previews %j by its first sentence", async (description, preview) => {
  const app = await openPlayground();
  await app.load([{ ...toolOf("weigh", {}), description }]);
  expect((await app.find("summary .grow", "tool-description")).textContent.trim()).toBe(preview);
});

test("only the verdict says why a tool is rejected, and the line below the diff has the fix", async () => {
  const app = await openPlayground();
  await app.load([toolOf("label_jars", { labels: { type: "array" } })]);
  await app.select("Client", "openai");
  await app.expectOutcome("blocked", "rejects the whole request");
  await app.expectText("changes", /^errorSafe fix: Give the array items/);
  await app.expectText("schema-diff", "It stops at OpenAI API.");
  await screen.findByTestId("stage-notes");
  expect(document.body.textContent.match(/is an array with no items/g)).toHaveLength(1);
});

test("a lost type is red only where the client has an error", async () => {
  const app = await openPlayground();
  const expectTones = (tone) =>
    waitFor(() => {
      const labels = screen.getAllByText("type lost").filter((each) => !each.closest(".forms"));
      expect(labels.map((each) => each.closest("[data-tone]").dataset.tone)).toEqual(labels.map(() => tone));
      expect(labels.length).toBeGreaterThan(1);
      expect(verdict()).toHaveAttribute("data-tone", tone);
    });
  await expectTones("error");
  await app.select("Client", "claude-code");
  await expectTones("warning");
  await app.view("Tree");
  await expectTones("warning");
});
