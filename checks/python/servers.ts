// Runs a Python server on the official `mcp` package or on FastMCP, freshly installed, in the drift script's sandbox.
import { mkdtempSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { install } from "../../scripts/drift/packages.ts";
import { createSandbox, HOME } from "../../scripts/drift/sandbox.ts";

/** The argument that makes a server use each library, by the id that Wiretype recognises it as. */
export const LIBRARIES = { "python-mcp": "official", fastmcp: "fastmcp" };

export function installServers(folder: string): void {
  install(folder, [], ["mcp", "fastmcp", "nodejs=24.11.1"]);
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
}

export async function runServer(folder: string, library: string, source: string, calls = []) {
  const node = join(folder, "python/bin/node");
  const { stdout } = await createSandbox(folder, mkdtempSync(join(folder, "run-")), node).run({
    command: [node, `${HOME}/client.mjs`, folder, `${HOME}/server.py`, LIBRARIES[library]],
    env: {},
    files: {
      "client.mjs": readFileSync(new URL("client.mjs", import.meta.url), "utf8"),
      "server.py": source,
      "calls.json": calls,
    },
  });
  return JSON.parse(stdout);
}
