import { expect, test } from "vitest";
import { decodeCase } from "../../case/codec.ts";
import { CANARY } from "../testing/log.ts";
import { openPlayground, screen, waitFor } from "../testing/playground.ts";

const schema = { type: "object", properties: { isbn: { type: "string" } } };
const ERRORS = {
  lend: `MCP error -32602: Output validation error: Invalid structured content for tool lend: ${CANARY}`,
  reserve: `MCP error -32602: Input validation error: Invalid arguments for tool reserve: ${CANARY} at isbn`,
  renew: `The shelf ${CANARY} is locked.`,
};
const tools = Object.keys(ERRORS).map((name) => ({
  name,
  description: "Works on a book.",
  inputSchema: schema,
  ...(name === "lend" && { outputSchema: schema }),
}));
const LOG = [
  { id: "list", result: { tools } },
  ...Object.entries(ERRORS).flatMap(([name, text], id) => [
    { id, method: "tools/call", params: { name, arguments: { isbn: CANARY } } },
    { id, result: { isError: true, content: [{ type: "text", text }] } },
  ]),
]
  .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }))
  .join("\n");

async function openTool(name) {
  const app = await openPlayground();
  await app.open(LOG, "library.jsonl");
  await app.summary();
  await app.tool(name);
  return app;
}

const expectSteps = (...heads) =>
  waitFor(() =>
    expect([...document.querySelectorAll(".step-head")].map((head) => head.textContent)).toEqual(
      heads.map((head) => head.replace("|", "")),
    ),
  );
const tone = () => screen.getByRole("region", { name: "Verdict" }).dataset.tone;
const SERVER_ERROR = [
  "The log has|the server's own error",
  "Server sent|an error",
  "Client|passed the error on",
  "Model got|an error",
];

async function sharedPrivately(app, item) {
  const text = await app.share(item);
  const [link] = text.match(/#v\d+\.[\w.-]+/);
  expect(text + JSON.stringify(await decodeCase(link))).not.toContain(CANARY);
  return text;
}

test("an error that replaced a result is the server's, and is known from the log", async () => {
  const app = await openTool("lend");
  await app.expectOutcome("blocked", "in place of the handler's result, which fails the output schema");
  await app.expectText("call-outcome", "recorded in the log");
  await expectSteps(...SERVER_ERROR);
  expect(await sharedPrivately(app, "Copy bug report")).toContain("recorded/result-replaced");
});

test("a tool opens on the call that its server rejected, until that is edited", async () => {
  const app = await openTool("lend");
  await app.expectOutcome("blocked");
  await app.tool("reserve");
  await app.expectOutcome("rejected", "its published schema allows");
  await expectSteps(
    "Model wrote|a valid call",
    "Client sent|the same",
    "Server|rejected it",
    "Handler got|nothing",
  );
  await app.expectText("step-3", ERRORS.reserve);
  expect(tone()).toBe("warning");
  await app.replaceText("payload", '{"isbn":"1"}');
  await app.expectOutcome("delivered");
});

test("the server's rejection is shared as a finding, with no invented result", async () => {
  const app = await openTool("reserve");
  await app.expectOutcome("rejected");
  await app.click("Result");
  await app.expectOutcome("blocked", "the handler never ran");
  await expectSteps(...SERVER_ERROR);
  const report = await sharedPrivately(app, "Copy bug report");
  expect(report).toContain("recorded/hidden-rule");
  expect(report).not.toMatch(/Done\.|lend|undefined/);
  await sharedPrivately(app, "Copy link to the whole catalog");
  await app.click("Share");
  await screen.findByRole("menuitem", { name: /bug report/ });
  expect(screen.queryByRole("menuitem", { name: /this tool$|Copy link to this tool|Playwright/ })).toBeNull();
});

test("a handler's error shows on its call and its result, and is shared as an error", async () => {
  const app = await openTool("renew");
  await app.expectOutcome("delivered", "answered this call with an error");
  await app.expectText("step-4", ERRORS.renew);
  expect(tone()).toBe("warning");
  await sharedPrivately(app, "Copy bug report");
  await app.click("Result");
  await app.expectOutcome("delivered", "reports an error");
  await expectSteps(
    "Handler returned|an error result",
    "Server sent|the same",
    "Client|passed it",
    "Model got|the error",
  );
  expect(tone()).toBe("warning");
  const report = await sharedPrivately(app, "Copy bug report");
  expect(report).toContain('"isError":true');
  expect(report).not.toContain("Done.");
});

test("a call with no answer is a warning from the log, and is shared as a finding", async () => {
  const app = await openPlayground();
  await app.open(LOG.replace(/\n.*$/, ""), "library.jsonl");
  await app.summary();
  await app.tool("renew");
  await app.expectText("call-outcome", "neither a result nor an error");
  await app.expectText("call-outcome", "recorded in the log");
  expect(tone()).toBe("warning");
  expect(await sharedPrivately(app, "Copy bug report")).toContain("recorded/no-answer");
});
