import { expect, test, vi } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { CANARY, noteLog } from "../testing/log.ts";
import { openPlayground, screen, toolOf, waitFor, within } from "../testing/playground.ts";

const REPORTS = ["Copy bug report", "Copy as Playwright test"];
const TOOL_ITEMS = ["Copy link to the whole catalog", ...REPORTS];
const OUTCOMES = { "recorded-argument": "rejected", "result-mismatch": "blocked" };

async function expectPrivate(text) {
  const links = text.match(/#v\d+\.[\w.-]+/g) ?? [];
  const cases = await Promise.all(links.map(decodeCase));
  expect(text + JSON.stringify(cases)).not.toMatch(new RegExp(`${CANARY}|05:06:07`));
  return links;
}

/** Uses the first Share item and `items`, and waits for the address bar. Returns the first link. */
async function expectAllPrivate(app, items = TOOL_ITEMS) {
  using writes = vi.spyOn(history, "replaceState");
  const links = [];
  for (const item of ["Copy link to", ...items]) {
    const found = await expectPrivate(await app.share(item));
    expect(found).toHaveLength(1);
    links.push(...found);
  }
  (await import("../state/case-store.ts")).setSelection({});
  await waitFor(() => expect(writes.mock.calls.some(([, , address]) => address)).toBe(true));
  await expectPrivate(location.href);
  return links[0];
}

async function showExample(app, cause) {
  await app.summary();
  await app.user.click(await app.find(`[data-cause=${cause}] [data-testid=show-example]`));
  await app.expectOutcome(OUTCOMES[cause]);
}

const recordedSamples = () =>
  within(screen.getByRole("combobox", { name: "Sample" }))
    .getAllByRole("option", { name: /^Recorded/ })
    .map((option) => option.textContent);

test("a pasted log gives counted findings, and its distinct values as samples, problems first", async () => {
  const app = await openPlayground();
  await app.paste(noteLog(60));
  await app.expectTools(["find_note"]);
  await app.expectText(await app.summary(), "Seen in 30 recorded results.");
  await app.expectText(await app.summary(), "60 calls to 1 of 1 tool: 60 results");
  await app.view("Schema");
  await app.expectOutcome("delivered");
  await waitFor(() => expect(recordedSamples()).toEqual(["Recorded, line 6: a problem", "Recorded, line 2"]));
  await showExample(app, "result-mismatch");
  await waitFor(() => expect(recordedSamples()).toHaveLength(20));
  expect(screen.getByRole("combobox", { name: "Sample" })).toHaveDisplayValue("Recorded, line 5: a problem");
  expect(await app.downloaded(() => app.menu("Share", "private recorded values"))).toContain(CANARY);
});

test("nothing that is shared from any view holds a recorded value", async () => {
  const app = await openPlayground();
  await app.open(noteLog(), "notes.jsonl");
  await app.summary();
  for (const cause of Object.keys(OUTCOMES)) {
    const card = await app.finding((await app.find(`[data-cause=${cause}]`)).dataset.rules.split(" ")[0]);
    await expectPrivate(await app.copied(() => app.click("Share this finding", card)));
  }
  await expectAllPrivate(app, ["Copy bug report"]);
  const links = [];
  for (const [cause, outcome] of Object.entries(OUTCOMES)) {
    await showExample(app, cause);
    links.push([await expectAllPrivate(app), outcome]);
  }
  const edited = { content: [], structuredContent: { title: CANARY, savedAt: CANARY } };
  await app.replaceText("payload", JSON.stringify(edited));
  await app.select("Sample", "save");
  await app.user.type(within(await screen.findByRole("dialog")).getByRole("textbox"), `${CANARY}{Enter}`);
  for (const view of ["Overview", "Tree", "Code", "Catalog"]) {
    await app.view(view);
    await expectAllPrivate(app, view === "Overview" ? ["Copy bug report"] : undefined);
  }
  // The edited result stays private when the log is gone.
  await app.replaceText("catalog-editor", noteLog(0));
  await app.view("Schema");
  await app.expectOutcome("blocked");
  links.push([await expectAllPrivate(app), "blocked"]);
  for (const [link, outcome] of links) await (await openPlayground(link)).expectOutcome(outcome);
}, 60_000);

test("a valid call stays valid, though its replaced text would not match a pattern", async () => {
  const app = await openPlayground();
  await app.load(noteLog());
  await app.expectOutcome("delivered");
  await (await openPlayground(await expectAllPrivate(app))).expectOutcome("delivered");
  await screen.findByRole("heading", { name: "find_note (redacted)" });
});

test("a finding gets no link if only the recorded text shows it", async () => {
  const app = await openPlayground();
  await app.open(noteLog(1).replace("^note-", "^(?!note-)"), "notes.jsonl");
  await app.click("Share this finding", await app.finding("recorded/invalid-argument"));
  await app.expectText(await screen.findByTestId("error"), "no copy with its text replaced");
});

test("the server's reason for a rejection is shown, and never shared", async () => {
  const app = await openPlayground();
  const text = `Input validation error: Invalid arguments for tool find_note: No ${CANARY} here at id`;
  const error = JSON.stringify({ jsonrpc: "2.0", id: 0, error: { code: -32602, message: text } });
  await app.open(noteLog(1).replace(/.*$/, error), "notes.jsonl");
  await app.summary();
  await expectPrivate(await app.share("Copy bug report"));
  await app.user.click(await app.find("[data-cause=hidden-rule] [data-testid=show-example]"));
  await app.expectOutcome("rejected", `No ${CANARY} here`);
  await expectPrivate(await app.share("Copy bug report"));
});

test("a log stays private in a review, under an error, and when it cannot be read", async () => {
  const app = await openPlayground();
  await app.open([toolOf("find_note", {})]);
  await app.view("Review");
  await app.upload(await screen.findByLabelText("Catalog to compare with"), noteLog(), "old.jsonl");
  await expectPrivate(await app.copied(() => app.click(/comment/)));
  await expectAllPrivate(app, REPORTS);

  await app.view("Summary");
  await app.open(noteLog(), "notes.jsonl");
  await app.paste("MCP error -32602: Structured content does not match the tool's output schema");
  await app.button("Copy link to this answer");
  await expectAllPrivate(app, REPORTS);

  await app.open(noteLog().replace(/.*\n/, ""), "no-list.jsonl");
  await expectAllPrivate(app, []);
}, 60_000);

test("a tool that has no recorded result opens on its call, and a lost answer is shared as one", async () => {
  const app = await openPlayground();
  const outputSchema = { type: "object", properties: { rows: { type: "integer" } } };
  const tools = [{ ...toolOf("report", {}), outputSchema }, toolOf("crash", {})];
  const result = { content: [{ type: "text", text: `Ask ${CANARY}.` }], structuredContent: { rows: 3 } };
  const called = (id, name) => ({ id, method: "tools/call", params: { name, arguments: {} } });
  const messages = [{ id: 0, result: { tools } }, called(1, "report"), { id: 1, result }];
  messages.push(called(2, "crash"), { id: 2, error: { code: -32603, message: "No database" } });
  await app.open(messages.map((each) => JSON.stringify({ jsonrpc: "2.0", ...each })).join("\n"), "a.jsonl");
  await app.expectText(await app.summary(), "No call succeeded");
  await app.user.click(await app.find("[data-cause=split-answer] [data-testid=show-example]"));
  await app.expectOutcome("altered");
  expect(await app.share("Copy bug report")).toContain('"text":"Aaa aaaaaa."');
  await screen.findByRole("img", { name: "No recorded call to it succeeded." });
  await app.tool("crash");
  await app.expectOutcome("delivered", "the server answered this call with an error");
});
