import { expect, test } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { CONVERTER_STARTERS } from "../../sandbox/starters.ts";
import { openPlayground, screen, waitFor } from "../testing/playground.ts";

const SERVER = `const KEY = "hush";
const server = new McpServer({ name: "garden", version: "1" });
server.registerTool("sow", { inputSchema: { plan: z.object({ rows: z.number() }).deepPartial() } }, sow);`;
const IMPORT = 'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";\n';

test("zod 3 code gets a hint, and its bug reports name zod 3 and hold no other code", async () => {
  const app = await openPlayground();
  await app.paste(IMPORT + SERVER);
  await app.click("Run");
  await app.expectText("error", "deepPartial is from zod 3");
  await app.select("zod", "3");
  await app.click("Run");
  await app.expectTools(["sow"]);
  await app.expectOutcome("delivered");
  const ofCall = await app.share("Copy bug report");
  await app.summary();
  for (const report of [ofCall, await app.share("Copy bug report")]) {
    expect(report).toContain(", zod 3 (");
    const { state } = await decodeCase(/\(<(http[^>]*#v1.*?)>\)/.exec(report)[1]);
    expect(state.catalog).toContain("rows");
    expect(report + JSON.stringify(state)).not.toContain("hush");
  }
});

test("a server's draft has its name, and deleting it can be undone", async () => {
  const app = await openPlayground();
  await app.paste(IMPORT + SERVER);
  await app.button("Run");
  await app.menu("Open", "All drafts");
  await app.click("Delete garden (code)");
  await waitFor(() => expect(screen.getByRole("dialog")).not.toHaveTextContent("garden"));
  await app.click("Undo delete");
  await app.click("garden (code)");
  await app.expectText("own-code-pane", "deepPartial");
});

test("a review says that a converter was edited, and one Run restores both of them", async () => {
  const app = await openPlayground();
  await app.user.click(screen.getByTestId("own-code"));
  await app.click("Run");
  await app.expectSelected("Converter", "own");
  await app.click("Converter B");
  await app.replaceText("own-code-pane", `${CONVERTER_STARTERS.opaque}\n// B`);
  await app.click("Compare A with B");
  await app.expectText("review", "No change");
  await app.view("Own code");
  await app.replaceText("own-code-pane", `${CONVERTER_STARTERS.opaque}\n// edited`);
  const file = await app.downloaded(() => app.menu("Share", "Download as a file"));
  await app.view("Review");
  await app.expectText(await screen.findByRole("alert"), "Your converter B was edited");

  const other = await openPlayground();
  await other.upload("catalog-file", file, "case.json");
  await other.click("Run");
  await other.expectOutcome("altered");
  await other.view("Review");
  await other.expectText("review", "No change");
});

test("the page says when a running server's validators are not in use", async () => {
  const app = await openPlayground();
  await app.load([{ name: "sow", inputSchema: { type: "object" } }]);
  await app.expectOutcome("delivered");
  const { resultStore } = await import("../compute/results.ts");
  const { caseStore, setSelection } = await import("../state/case-store.ts");
  setSelection({ wasObserved: true, converter: "faithful" });
  const toolKeys = new Set(resultStore.getState().tools.map(({ key }) => key));
  resultStore.setState({ served: { key: "server", tools: [], toolKeys } });
  await app.expectText(await screen.findByRole("alert"), "not from your running server");
  resultStore.setState({ served: { key: "other", tools: [], toolKeys: new Set() } });
  setSelection({ converter: "none" });
  caseStore.setState({ editedAt: 1 });
  await app.expectText(screen.getByRole("alert"), "its tools were edited");
  caseStore.setState({ isLinked: true });
  await app.expectText(screen.getByRole("alert"), "a link or a saved case holds none of its zod");
});
