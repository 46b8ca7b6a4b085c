import { expect, it } from "vitest";
import { belongsTo, clientColumns } from "./columns.ts";

const CLIENTS = ["spec", "claude-code", "codex", "vscode", "cursor"];
const fault = (client, severity = "error") => ({ client, severity, cause: "untyped", pointer: "" });
const columnsOf = (byTool, blockers = []) => clientColumns(CLIENTS, { byTool, blockers }).map(String);

it("merges the clients that agree on every tool, whatever their notes", () => {
  const byTool = [[fault("codex"), fault("cursor"), fault("vscode", "info")], undefined];
  expect(columnsOf(byTool)).toEqual(["spec,claude-code,vscode", "codex,cursor"]);
});

it("keeps apart those that differ in a tool, or in being blocked", () => {
  const byTool = [[fault("codex")], [{ ...fault("cursor"), tool: "other" }]];
  expect(columnsOf(byTool, [{ client: "vscode", tool: null }])).toEqual([
    "spec,claude-code",
    "codex",
    "vscode",
    "cursor",
  ]);
});

it("gives what holds for every client one column", () => {
  expect(columnsOf([[fault(null, "warning"), fault("codex")]])).toEqual([
    "",
    "spec,claude-code,vscode,cursor",
    "codex",
  ]);
});

it("shows an error that names no client for each, and for the specification only if it is a violation", () => {
  const columnsWith = (finding) => CLIENTS.filter((client) => belongsTo(client, finding));
  expect(columnsWith({ ...fault(null), cause: "dangling-ref" })).toEqual(CLIENTS);
  expect(columnsWith(fault(null))).toEqual(CLIENTS.slice(1));
  expect(columnsWith(fault(null, "warning"))).toEqual([]);
});
