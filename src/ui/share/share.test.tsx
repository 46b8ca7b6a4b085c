import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { openPlayground, screen, toolOf } from "../testing/playground.ts";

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
