import { expect, test, vi } from "vitest";
import { EXAMPLE, openPlayground, screen, toolOf, waitFor, within } from "../testing/playground.ts";

const SHEARS = { tools: [toolOf("trim_hedge", { height: { type: "number" } }), toolOf("mow_lawn", {})] };

test("the user's own file opens with no converter, and one is offered", async () => {
  const app = await openPlayground();
  await app.load(EXAMPLE);
  await app.expectSelected("Converter", "none");
  expect(await app.stage("Model")).toHaveAttribute("aria-current");
  await app.expectOutcome("delivered");
  await app.select("Converter", "faithful");
  await app.expectSelected("Converter", "faithful");
});

test("a UTF-16 file from PowerShell loads like the clean one", async () => {
  const app = await openPlayground();
  await app.load(Buffer.from(`\uFEFF${JSON.stringify(SHEARS, null, 2).replaceAll("\n", "\r\n")}`, "utf16le"));
  await app.expectTools(["trim_hedge", "mow_lawn"]);
});

test("a catalog over a limit is rejected, and the message names the limit", async () => {
  const app = await openPlayground();
  await app.load(Buffer.alloc(32 * 1024 * 1024 + 1, " "), "huge.json");
  await app.expectText("error", "32 MB");
  await app.load(JSON.stringify(Array.from({ length: 10_001 }, (_, n) => toolOf(`t${n}`, {}))), "many.json");
  await app.expectText("error", "10,000 tools");
  history.back();
  await app.expectOutcome("altered");
});

test("a tool that is malformed or fails to convert leaves the others working", async () => {
  const app = await openPlayground();
  await app.load({ tools: [toolOf("lost", { a: { $ref: "#/$defs/Gone" } }), 7, toolOf("sound", {})] });
  await app.expectText(await screen.findByRole("alert"), "Line");
  await app.select("Converter", "faithful");
  await app.expectOutcome("blocked", "/properties/a");
  await app.tool("sound");
  await app.expectOutcome("delivered");
  await app.tool("lost");
  await app.click("Read it as anything");
  await app.expectOutcome("delivered");
  await app.expectText("stage-notes", "1 note of this stage");
});

test("a response that arrives after its dialog was closed is ignored", async () => {
  const app = await openPlayground();
  let respond: (response: Response) => void;
  using _ = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation(() => new Promise((resolve) => (respond = resolve)));
  await app.menu("Open", "Server or URL");
  await app.click("Catalog file");
  await app.user.type(screen.getByRole("textbox", { name: /^URL/ }), "http://localhost/slow.json");
  await app.click("Load");
  await waitFor(() => expect(respond).toBeDefined());
  await app.click("Close");
  await app.menu("Open", "Paste");
  const response = new Response(JSON.stringify(SHEARS));
  respond(response);
  await waitFor(() => expect(response.bodyUsed).toBe(true));
  const field = within(await screen.findByRole("dialog")).getByRole("textbox");
  // With pauses between the keys, in which the response could replace the dialog.
  await app.user.setup({ delay: 20 }).type(field, "name: typed");
  expect(field).toBeInTheDocument();
  expect(field).toHaveValue("name: typed");
  expect(app.tools()).toHaveLength(6);
});

test("the example call of a tool that is removed is not sent to the next tool", async () => {
  const app = await openPlayground();
  await app.load(SHEARS);
  const { editWork, setSelection } = await import("../state/case-store.ts");
  setSelection({ tool: "mow_lawn", shownCall: '{ "height": "high" }' });
  await app.expectText("step-2", "high");
  editWork({ catalog: JSON.stringify(SHEARS.tools.slice(0, 1)) });
  await app.expectTools(["trim_hedge"]);
  await waitFor(() => expect(screen.getByTestId("step-2")).not.toHaveTextContent("high"));
  await app.expectOutcome("delivered");
});
