import { expect, it } from "vitest";
import { clientColumns } from "./columns.ts";

const CLIENTS = ["spec", "claude-code", "codex", "vscode", "cursor"];
const fault = (client, severity = "error") => ({ client, severity, cause: "untyped", pointer: "" });
const columnsOf = (byTool, blockers = [], merge = true) =>
  clientColumns(CLIENTS, { byTool, blockers }, { query: "", merge }).map(({ clients }) => clients.join());

it("merges the clients of one kind that agree on every tool, whatever their notes", () => {
  const byTool = [[fault("codex"), fault("cursor"), fault("vscode", "info")], undefined];
  expect(columnsOf(byTool)).toEqual(["spec", "claude-code,vscode", "codex,cursor"]);
  expect(columnsOf(byTool, [], false)).toEqual(CLIENTS);
});

it("keeps apart those that differ in a tool, or in being blocked", () => {
  const blockers = [{ client: "vscode", tool: null }];
  expect(columnsOf([[fault("codex")], [fault("cursor")]], blockers)).toEqual(CLIENTS);
});
