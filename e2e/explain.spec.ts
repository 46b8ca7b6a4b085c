import { toolOf } from "./support/playground.ts";
import { expect, test } from "./support/test.ts";

const CATALOG = [
  toolOf("water", { litres: { type: "number" } }),
  toolOf("plan_bed", { plants: { type: "array" } }),
];
const ERROR = JSON.stringify({
  error: {
    message:
      "Invalid schema for function 'mcp_garden_plan_bed': In context=('properties', 'plants'), array schema missing items.",
    type: "invalid_request_error",
  },
});

test("a pasted error leads to its cause, its fix and a link", async ({ app, page, visit }) => {
  const answer = page.getByRole("region", { name: "Answer" });
  await app.paste(ERROR);
  await expect(answer).toContainText("With the server's catalog");
  await expect(answer).toContainText("It means");
  await expect(app.tools).toHaveCount(0);
  await expect(app.error).toHaveCount(0);

  await app.open(CATALOG);
  await expect(answer).toContainText("plan_bed /properties/plants");
  await expect(answer).toContainText(/Rejected by\s*OpenAI/);
  await expect(answer).toContainText("fails the whole request");
  const headline = await answer.getByRole("heading").innerText();

  await app.button("Apply the fix").click();
  await expect(answer).toContainText("Fixed: nothing in this catalog");
  expect(await app.downloaded(() => app.button("Download the catalog").click())).toContain('"items"');

  const other = await visit(await app.copied(() => app.button("Copy link to this answer").click()));
  await expect(other.page.getByRole("heading", { name: headline })).toBeVisible();
  await expect(other.tools).toHaveCount(1);

  await app.button("Undo the fix").click();
  await expect(answer).toContainText("plan_bed /properties/plants");
});

test("an error that counts its way to a tool keeps the others in its link, and a foreign one gets no cause", async ({
  app,
  page,
  visit,
}) => {
  const answer = page.getByRole("region", { name: "Answer" });
  await app.open([CATALOG[0], { name: "prune", inputSchema: { type: "array", items: {} } }]);
  await app.paste(
    'ZodError: [{ "code": "invalid_literal", "expected": "object", "path": ["tools", 1, "inputSchema", "type"], "message": "Invalid literal value, expected \\"object\\"" }]',
  );
  await expect(answer.getByRole("heading")).toContainText("In prune");
  const other = await visit(await app.copied(() => app.button("Copy link to this answer").click()));
  await expect(other.page.getByRole("heading", { name: "In prune" })).toBeVisible();

  await app.paste("MCP error -32000: Connection closed");
  await expect(answer).toContainText("not an error about a tool's schema");
  await app.paste('{ "tools": [{ "name": "error", "inputSchema": ');
  await expect(page.getByRole("tab", { name: "Catalog", selected: true })).toBeVisible();
});
