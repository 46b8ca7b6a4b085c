// A stdio MCP server that passes each message on to the mock's: node stdio.ts URL

import { createInterface } from "node:readline";

for await (const body of createInterface({ input: process.stdin })) {
  const response = await fetch(`${process.argv[2]}/mcp`, { method: "POST", body });
  const answer = await response.text();
  if (answer) process.stdout.write(`${answer}\n`);
}
