// A stdio server with the fault that its first argument names. It adds the ids of its processes to the file `pids`.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [, , fault = ""] = process.argv;
/** @param {string} name */
const tool = (name) => ({ name, inputSchema: { type: "object", properties: {} } });
/** @type {Record<string, (cursor?: string) => object>} */
const LISTS = {
  pages: (cursor) => (cursor ? { tools: [tool("second")] } : { tools: [tool("first")], nextCursor: "2" }),
  repeats: () => ({ tools: [tool("again")], nextCursor: "same" }),
  "empty-cursor": (cursor) =>
    cursor === "" ? { tools: [tool("second")] } : { tools: [tool("first")], nextCursor: "" },
  "empty-end": (cursor) =>
    cursor ? { tools: [tool("second")], nextCursor: "" } : { tools: [tool("first")], nextCursor: "2" },
  "null-cursor": () => ({ tools: [tool("first")], nextCursor: null }),
  named: () => ({ tools: [tool(process.env.TOOL_NAME ?? "unset"), tool(process.argv[3] ?? "none")] }),
  rejected: () => ({ tools: [{ name: "odd", annotations: null, inputSchema: { properties: { a: true } } }] }),
  echoes: () => ({ tools: [{ ...tool("leaky"), description: `Uses ${process.env.SERVICE}.` }] }),
};

appendFileSync("pids", `${process.pid}\n`);
console.error(`starting with ${process.env.SERVICE} \u001b[31m${process.argv.slice(3).join(" ")}`);
if (fault === "exits") process.exit(3);
if (fault === "crashes") {
  const details = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`detail${index}`, index]));
  throw Object.assign(new Error("The database is gone."), details);
}
if (fault === "noise") console.log("Listening on stdio");
if (fault === "detaches") {
  const helper = spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], {
    detached: true,
    stdio: "ignore",
  });
  helper.unref();
  appendFileSync("pids", `${helper.pid}\n`);
}
if (fault === "hangs") {
  const stubborn = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 60000)";
  appendFileSync("pids", `${spawn(process.execPath, ["-e", stubborn], { stdio: "inherit" }).pid}\n`);
  process.on("SIGTERM", () => {});
} else {
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    appendFileSync("methods", `${method}\n`);
    const list = LISTS[fault] ?? LISTS.pages;
    const result =
      method === "initialize" ? { protocolVersion: params.protocolVersion } : list?.(params?.cursor);
    const answer = fault === method ? { error: { code: -32603, message: "No" } } : { result };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  }
}
