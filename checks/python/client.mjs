// Runs in the sandbox. Lists a server's tools with the real SDK, makes the calls in calls.json, and prints all that.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";

const [packages, ...args] = process.argv.slice(2);
const require = createRequire(`${packages}/`);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

const client = new Client({ name: "check", version: "1" });
// FastMCP draws a traceback for each rejected call, which is slow.
const env = { FASTMCP_CHECK_FOR_UPDATES: "off", FASTMCP_LOG_ENABLED: "false" };
await client.connect(new StdioClientTransport({ command: `${packages}/python/bin/python`, args, env }));
const { tools } = await client.listTools();
const results = [];
for (const call of JSON.parse(readFileSync(`${homedir()}/calls.json`, "utf8")))
  results.push(await client.callTool(call).catch(({ message }) => ({ thrown: message })));
await client.close();
process.stdout.write(JSON.stringify({ tools, results }));
