import { expect, test } from "vitest";
import { decodeCase, encodeCase } from "../../case/codec.ts";
import { CANARY, noteLog } from "../testing/log.ts";
import { openPlayground, screen, toolOf, waitFor, within } from "../testing/playground.ts";

async function compareWith(app, catalog, name = "old.json") {
  await app.view("Review");
  await app.upload(await screen.findByLabelText("Catalog to compare with"), catalog, name);
}

test("a review of two converters names what was fixed and what broke", async () => {
  const app = await openPlayground();
  await app.select("Converter", "loose-object");
  await app.view("Review");
  await app.expectText("review-fixed", "add_comment /properties/target");
  const row = await app.item("insert_content", "review-broke");
  expect(row).toHaveTextContent('{"content":[');
  await app.click("Show change", row);
  await app.expectOutcome("rejected", /old schema delivered/);
  const after = await screen.findByTestId("diff-after");
  expect((await app.find("pre", "schema-diff")).textContent).not.toBe(after.textContent);
});

test("a review of two catalogs takes an earlier release, or a captured list", async () => {
  const release = (size) => [toolOf("pot", { size })];
  const app = await openPlayground();
  await app.load(release({ type: "integer" }));
  await compareWith(app, release({ type: "number" }));
  await app.expectText("review-broke", /pot.*delivered\s*rejected/);
  await compareWith(app, release({}), "other.json");
  await app.select("other.json is", "published");
  await app.expectText("review-broke", "size lost its type");
});

test("a change to a result is shown with a result, and the review can be copied as a comment", async () => {
  const release = (required, more = {}) => [
    {
      ...toolOf("measure", more),
      outputSchema: { type: "object", properties: { height: { type: "number" } }, required },
    },
  ];
  const app = await openPlayground();
  await app.open(release([], { unit: { type: "string" } }));
  await compareWith(app, release(["height"]));
  await screen.findByRole("heading", { name: /^Major release/ });
  const harmless = () => within(screen.getByTestId("review-harmless")).getByText(/unit/);
  expect(harmless()).not.toBeVisible();
  await app.user.click(screen.getByText(/Harmless changes/));
  expect(harmless()).toBeVisible();
  expect(await app.copied(() => app.click("Copy as a pull request comment"))).toMatch(
    /`mine.json` against `old.json`[\s\S]*Major release[\s\S]*### Breaking changes[\s\S]*height/,
  );

  await app.click("Show change", "review-broke");
  await app.expectOutcome("delivered", /With the old schema blocked/);
  expect(screen.getByTestId("call-outcome").querySelector("[data-tone=ok]")).toBeNull();
  await app.expectText("review-row", "Result that is now possible");
});

test("a removed tool's row shows a call that fails, and its link holds that tool alone and says if the row is lost", async () => {
  const app = await openPlayground();
  await app.load([toolOf("kept", {})]);
  await compareWith(app, [toolOf("kept", {}), toolOf("gone", { size: { type: "number" } })]);
  await app.click("Show change", "review-broke");
  await app.expectOutcome("rejected", /old schema delivered/);
  await waitFor(() => expect(screen.getByRole("main")).toContainElement(document.activeElement));
  const link = await app.share("Copy link to this review");
  history.back();
  await app.expectText("review-broke", "gone");

  const other = await openPlayground(link);
  await other.expectOutcome("rejected", /old schema delivered/);
  await other.expectText("schema-diff", /Now: not listed.*"size"/);
  expect(screen.queryByText(/holds no tools/)).toBeNull();
  expect(JSON.stringify(await decodeCase(link))).not.toContain("kept");
  await other.click("Review");
  await other.expectText("review-broke", "no longer listed");
  await other.expectText("review", "The link left out 1 other tool");
  expect(screen.queryByText(/does not have the row/)).toBeNull();

  const { state, versions } = await decodeCase(link);
  const reviewRow = { ...state.reviewRow, rule: "review/renamed-since" };
  const lost = await openPlayground(`/#${await encodeCase({ ...state, reviewRow }, versions)}`);
  await lost.expectText("review", /does not have the row that was opened: gone: .*no longer listed/);
});

test("a row with no call opens on the diff of its tool, whatever the order of its keys", async () => {
  const tool = toolOf("pot", {});
  const app = await openPlayground();
  await app.load([{ ...tool, inputSchema: { properties: {}, type: "object" } }]);
  await compareWith(app, [{ ...tool, outputSchema: { type: "object" } }]);
  await app.click("Show change", "review-broke");
  await app.expectText("schema-diff", "outputSchema");
  expect(await screen.findByTestId("diff-after")).toHaveTextContent(
    /"type": "object", "properties": \{\} \} \}$/,
  );
  expect(screen.queryByTestId("call-outcome")).toBeNull();
});

test("a review shows what is new in a log, and its comment holds no recorded text", async () => {
  const app = await openPlayground();
  await app.load(noteLog());
  await compareWith(app, noteLog(1));
  await app.expectText("review-broke", /New in the log.*savedAt/);
  const comment = await app.copied(() => app.click("Copy as a pull request comment"));
  expect(comment).toMatch(/The log shows 1 new error[\s\S]*savedAt/);
  expect(comment).not.toContain(CANARY);

  const link = await app.share("Copy link to this review");
  expect(JSON.stringify(await decodeCase(link))).not.toContain(CANARY);
  const other = await openPlayground(link);
  await other.expectText("review", /No change\. The link left out the calls and results of a log/);
  expect(screen.getByTestId("review").querySelector("[data-tone]")).toHaveAttribute("data-tone", "warning");
});
