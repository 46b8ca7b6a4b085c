import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { openPlayground, screen, toolOf, waitFor, within } from "../testing/playground.ts";

test("a link too long for a comment says so, and offers a file that opens", async () => {
  const app = await openPlayground();
  await app.load({ ...toolOf("wordy", {}), description: randomBytes(60_000).toString("hex") });
  await app.menu("Share", "Copy link to the whole catalog");
  await app.expectText(await screen.findByRole("dialog"), "too long for a GitHub comment");
  const file = await app.downloaded(() => app.click("Download as a file"));

  const other = await openPlayground();
  await other.upload("catalog-file", file, "case.json");
  await other.expectTools(["wordy"]);
});

test("the bug report has the verdict, both schemas, the call and a link that works", async () => {
  const app = await openPlayground();
  const report = await app.share("Copy bug report");
  for (const part of [
    "is altered",
    "Expected:",
    "lost its type",
    "**Source schema**",
    "**Published schema**",
    "Cite a source?",
  ]) {
    expect(report).toContain(part);
  }
  const other = await openPlayground(/\(<(http.*?)>\)/.exec(report)[1]);
  await other.expectOutcome("altered");
});

test.each([
  ["Summary", "summary", "catalog-summary"],
  ["Overview", "overview", "catalog-summary"],
  ["Review", "review", "review"],
  ["Error", "answer", "explanation"],
])("from %s, a link, a report and a test are of that view, not of the first tool", async (tab, noun, id) => {
  const app = await openPlayground();
  const tools = [toolOf("sound", {}), toolOf("label_jars", { jars: { type: "array" } })];
  await app.open(tools);
  await app.summary();
  if (tab === "Error") await app.paste("Error: tool parameters array type must have items. token=hush12345");
  else if (tab === "Review") {
    await app.view(tab);
    await app.upload(
      await screen.findByLabelText("Catalog to compare with"),
      { headers: { Authorization: "Bearer hush12345" }, tools: [toolOf("gone", {})] },
      "old.json",
    );
  }
  const headline = await waitFor(() => {
    const { textContent } = within(screen.getByTestId(id)).getAllByRole("heading", { level: 2 })[0];
    expect(textContent).not.toMatch(/…$/);
    return textContent;
  });
  await app.view(tab);

  const report = await app.share("Copy bug report");
  expect(report.replaceAll("`", "")).toContain(headline);
  expect(report).not.toMatch(/A call to|hush/);
  expect(await app.share("Copy as Playwright test")).toContain(
    `getByTestId("${id}")).toContainText(${JSON.stringify(headline)}`,
  );
  await app.click("Share");
  const [first] = await screen.findAllByRole("menuitem");
  expect(first).toHaveTextContent(`Copy link to this ${noun}`);
  const link = await app.copied(() => app.user.click(first));
  expect(JSON.stringify(await decodeCase(link))).not.toContain("hush");
  await openPlayground(link);
  await screen.findByRole("tab", { name: new RegExp(`^${tab}`), selected: true });
  if (tab !== "Overview") await app.expectText(id, headline);
  expect(screen.queryByRole("region", { name: "Verdict" })).toBeNull();
});

test("a link to one tool says that the others were left out, and its summary is not green", async () => {
  const toneOf = async (app) => (await app.find(".panel-head", await app.summary())).dataset.tone;
  const app = await openPlayground();
  await app.load(["sow", "water", "reap"].map((name) => ({ ...toolOf(name, {}), description: "Works." })));
  expect(await toneOf(app)).toBe("ok");
  await app.view("Schema");
  const other = await openPlayground(await app.share("Copy link to this tool"));
  expect(await toneOf(other)).toBe("warning");
  await other.expectText("catalog-summary", "The link left out 2 other tools");
  await other.click("Choose clients");
  expect(await other.find("[data-testid=client-table][aria-busy=false]")).not.toHaveTextContent("Usable");
  expect(await other.share("Copy bug report")).toContain("The link left out 2 other tools");
  expect((await decodeCase(await other.share("Copy link to this tool"))).state.omittedTools).toBe(2);

  await other.view("Catalog");
  await other.replaceText(
    "catalog-editor",
    JSON.stringify([{ ...toolOf("mine", {}), description: "Works." }]),
  );
  await other.expectTools(["mine"]);
  expect(await toneOf(other)).toBe("ok");
});
