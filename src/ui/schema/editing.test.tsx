import { expect, test } from "vitest";
import { openPlayground, screen, toolOf, waitFor } from "../testing/playground.ts";

const YAML = `# Jars
- name: count_jars
  inputSchema:
    type: object
    required: [size]
    properties:
      size: {type: integer} # in litres
      # Optional.
      lid: {type: boolean}
- name: sort_jars
  inputSchema: {type: object}
`;
const schemaOf = (properties) => JSON.stringify({ type: "object", required: ["size"], properties });
const catalog = async () => (await import("../state/case-store.ts")).currentWork().catalog;

test("an edit is written into the catalog's own format, and taking it back restores the comments", async () => {
  const app = await openPlayground();
  await app.load(YAML, "jars.yaml");
  await app.replaceText("source-editor", schemaOf({ size: { type: "string" } }));
  await waitFor(async () =>
    expect(await catalog()).toContain("size: {type: string} # in litres\n- name: sort_jars"),
  );
  await app.expectText("payload", /"size": "/);
  await app.expectText("source-editor", schemaOf({ size: { type: "string" } }));
  await app.replaceText("source-editor", schemaOf({ size: { type: "integer" }, lid: { type: "boolean" } }));
  await waitFor(async () => expect(await catalog()).toBe(YAML));
});

test("text that is not JSON yet has no verdict, is kept in other views and in a link, and can be discarded", async () => {
  const app = await openPlayground();
  await app.load(YAML, "jars.yaml");
  await app.replaceText("source-editor", '{\n  "type": "object" "half');
  await app.expectText("error", /Line 2, column 20/);
  await app.expectNoVerdict("not applied");
  expect(app.tools()[0].querySelector(".status")).toHaveAccessibleName("not checked yet");
  expect(screen.getByTestId("pipeline")).not.toHaveTextContent(/sees|unchanged/);
  expect(screen.getByTestId("schema-diff")).not.toHaveTextContent("identical");
  const toolLink = await app.share("Copy link to this tool");
  await app.tool("sort_jars");
  await app.expectOutcome("delivered");
  await app.expectText("error", /edit of count_jars is not applied/);
  await app.click("Show it");
  await app.expectText("source-editor", '"half');

  const other = await openPlayground(await app.share("Copy link to the whole catalog"));
  await other.expectText("source-editor", '"half');
  await other.click("Discard this edit");
  await other.expectOutcome("delivered");
  expect(await catalog()).toBe(YAML);
  await (await openPlayground(toolLink)).expectText("source-editor", '"half');
});

test("a link keeps the selected property and the All clients switch", async () => {
  const app = await openPlayground();
  await app.load(YAML, "jars.yaml");
  await app.view("Tree");
  await app.user.click((await screen.findAllByText("lid"))[0]);
  await app.click("All clients");
  const other = await openPlayground(await app.share("Copy link to this tool"));
  await other.expectText("pipeline", "lid");
  expect(await screen.findByRole("treeitem", { selected: true })).toHaveTextContent("lid");
  expect(await other.button("All clients")).toHaveAttribute("aria-pressed", "true");
});

test("warnings are counted once for all clients, and their headline is not green", async () => {
  const app = await openPlayground();
  await app.open([toolOf("pot", { lid: { type: "array", items: {} } })]);
  await app.summary();
  const headline = await screen.findByRole("heading", { name: /Look at 1 warning below/ });
  expect(headline.closest("[data-tone]")).toHaveAttribute("data-tone", "warning");
  expect(app.tools()[0].querySelector(".status")).toHaveAccessibleName("1 warning");
});

test("an edit that would change another tool is kept, with the reason", async () => {
  const app = await openPlayground();
  await app.load("- name: a\n  inputSchema: &s {type: object}\n- name: b\n  inputSchema: *s\n", "twins.yaml");
  await app.replaceText("source-editor", schemaOf({}));
  await app.expectText("error", /YAML anchor/);
  await app.expectText("source-editor", "size");
});

test("the story can be edited, and keeps the edit", async () => {
  const app = await openPlayground();
  await app.expectOutcome("altered");
  await app.replaceText("source-editor", schemaOf({ size: { type: "integer" } }));
  await app.expectOutcome("delivered");
  await app.tool("insert_content");
  await app.tool("add_comment");
  await app.expectText("source-editor", "size");
});

test("a finding with no patch has its advice, and no Fix", async () => {
  const app = await openPlayground();
  await app.load([toolOf("pot", { lid: { $ref: "#/$defs/Gone" } })]);
  await app.expectText("changes", "Advice (not tried): Restore the definition");
  await app.expectText("call-outcome", "Gone");
  expect(screen.getByTestId("source-editor").querySelector("button")).toBeNull();
});
