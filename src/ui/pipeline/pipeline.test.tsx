import { expect, test } from "vitest";
import { BLANK_CASE } from "../../case/case.ts";
import { decodeCase, encodeCase } from "../../case/codec.ts";
import { EXAMPLE, openPlayground, screen, toolOf, waitFor } from "../testing/playground.ts";

const effects = () =>
  screen.getAllByTestId("pipeline-stage").map((node) => node.querySelector(".pipeline-effect").textContent);
const expectEffects = (...expected) => waitFor(() => expect(effects()).toEqual(expected));
const linkTo = async (state) =>
  `/#${await encodeCase({ ...BLANK_CASE, ...state }, { wiretype: "0.1.0", zod: "", sdk: "" })}`;

test("each node says what it does to the selected property", async () => {
  await openPlayground();
  await expectEffects(
    "target oneOf",
    "type lost",
    "publishes it",
    "unchanged, may break calls",
    "unchanged",
    "sees no type",
  );
});

test("a node has the colour of its finding, and a rejection by the schema is prose", async () => {
  const app = await openPlayground();
  await app.load([toolOf("store", { box: { anyOf: [{ type: "object" }, { type: "null" }] } })]);
  await app.select("Client", "claude-desktop");
  await app.replaceText("payload", '{ "box": {} }');
  await app.expectOutcome("rejected");
  const node = await app.stage("Claude Desktop");
  await app.expectText(node, "type lost");
  await waitFor(() => expect(node).toHaveAttribute("data-tone", "warning"));
  await app.expectText("step-3", "box must be an object or null");
});

test("a node shows its stage's diff and rules, and a link keeps it", async () => {
  const app = await openPlayground();
  await app.load([toolOf("tag", { size: { type: "integer", minimum: 1 } })]);
  await app.select("Client", "codex");
  await expectEffects("whole schema", "widened", "unchanged", "sees the tool");
  expect(screen.queryByRole("combobox", { name: "SDK" })).toBeNull();
  await app.user.click(await app.stage("Codex"));
  await app.expectText("schema-diff", "After Codex");
  await app.expectText(await screen.findByTestId("stage-notes"), "minimum");

  await app.user.click(await app.stage("OpenAI API"));
  await app.click("Compare with the stage before");
  await app.expectText("schema-diff", /After Codex.*After OpenAI API identical/);
  const link = await app.share("Copy link to this tool");
  expect((await decodeCase(link)).state.stages).toEqual(["codex", "openai"]);

  await app.select("Client", "vscode");
  await app.expectText("schema-diff", /Source.*Model view in VS Code/);
});

test("the stages after one that rejects the tool are not reached", async () => {
  const catalog = JSON.stringify([toolOf("tag", { labels: { type: "array" } })]);
  await openPlayground(await linkTo({ catalog, client: "vscode-openai" }));
  await expectEffects("labels array", "rejected", "not reached", "not reached");
});

test("an output schema ends at the client", async () => {
  const catalog = JSON.stringify([{ ...toolOf("tag", {}), outputSchema: { type: "object" } }]);
  await openPlayground(await linkTo({ catalog, client: "codex", direction: "output" }));
  await expectEffects("whole schema", "unchanged", "gets no output schema", "gets no output schema");
});

test("the stage that rejects a result says so", async () => {
  const app = await openPlayground();
  await app.menu("Examples", "A rejected result");
  await app.expectText(await app.stage("MCP SDK 1.x client"), "rejects the result");
});

test("a link of Wiretype 0.1 opens on its pair of stages", async () => {
  const state = { catalog: EXAMPLE, converter: "opaque", stages: ["published", "model"] };
  const app = await openPlayground(await linkTo(state));
  await app.expectText(await screen.findByTestId("schema-diff"), /Published.*Model view in Claude Code/);
  expect(await app.stage("Model")).toHaveAttribute("aria-current");
});

const PAIR = { type: "array", items: [{ type: "number" }, { type: "number" }] };
const DRAFT_07 = { $schema: "http://json-schema.org/draft-07/schema#" };
const WITH_TUPLE = [toolOf("cut", { name: { type: "string" }, lines: PAIR }, DRAFT_07), toolOf("rest", {})];

test("a schema that is emptied says which other property is the reason", async () => {
  const app = await openPlayground();
  await app.load(WITH_TUPLE);
  (await import("../state/case-store.ts")).setFocus("/properties/name");
  await expectEffects("name string", "all parameters removed", "not reached", "sees nothing");
  await app.expectText(await screen.findByTestId("emptied"), /with no parameters.*because lines/);
});

test.each([
  [["claude-desktop"], "may fail in Claude Desktop"],
  [["claude-desktop", "anthropic"], "fails in Anthropic API"],
])("the tool list is as certain as the client table that the server fails in %j", async (clients, words) => {
  await openPlayground(await linkTo({ catalog: JSON.stringify(WITH_TUPLE), clients, view: "summary" }));
  await screen.findByText(`Fine by itself, but the whole server ${words}.`);
});
