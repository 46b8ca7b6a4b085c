// The first process in the sandbox. It checks the isolation, then starts the client: node start.ts LAUNCH_JSON

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { homedir, networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";

export interface Launch {
  command: string[];
  env: Record<string, string>;
  /** Settings to write, by their path in the home folder. An object is written as JSON. */
  files?: Record<string, string | object>;
}

function refuse(reason: string): never {
  process.stderr.write(`Refusing to start a client: ${reason}.\n`);
  process.exit(2);
}

if (Object.keys(networkInterfaces()).join() !== "lo") refuse("the network is not loopback alone");
if (readdirSync(homedir()).length > 0) refuse("the home folder is not empty");

const {
  command,
  env,
  files = {},
  port,
  socket,
}: Launch & { port: number; socket: string } = JSON.parse(process.argv[2] ?? "");
for (const [path, content] of Object.entries(files)) {
  const file = join(homedir(), path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
}

// The mock is outside the network namespace, behind a Unix socket.
const relay = createServer({ noDelay: true }, (client) =>
  pipeline(client, connect(socket), client, () => {}),
);
await once(relay.listen(port, "127.0.0.1"), "listening");

const [program = "", ...args] = command;
const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: "inherit" });
const [code] = await once(child, "exit");
process.exit(code ?? 1);
