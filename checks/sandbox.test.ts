// The drift script starts a client only in isolation. This needs Linux and bubblewrap.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const OWN_NETWORK = ["bwrap", "--unshare-net", "--dev-bind", "/", "/"];

/** Runs the sandbox's first process, with a client that only prints a word. */
function start(wrapper: string[], homeFiles: string[] = []) {
  const home = mkdtempSync(join(tmpdir(), "wiretype-home-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const file of homeFiles) writeFileSync(join(home, file), "");
  const launch = { command: ["echo", "started"], env: {}, port: 0, socket: join(home, "unused.sock") };
  const script = [
    process.execPath,
    "--import",
    "tsx",
    "scripts/drift/sandbox/start.ts",
    JSON.stringify(launch),
  ];
  const [command, ...args] = [...wrapper, ...script];
  return spawnSync(command, args, { env: { HOME: home, PATH: process.env.PATH }, encoding: "utf8" });
}

test("a client starts with loopback alone and an empty home", () => {
  expect(start(OWN_NETWORK)).toMatchObject({ status: 0, stdout: "started\n" });
});

test("it does not start if the home has a file", () => {
  const stderr = "Refusing to start a client: the home folder is not empty.\n";
  expect(start(OWN_NETWORK, [".settings"])).toMatchObject({ status: 2, stdout: "", stderr });
});

test.skipIf(Object.keys(networkInterfaces()).join() === "lo")(
  "it does not start in the machine's network",
  () => {
    const stderr = "Refusing to start a client: the network is not loopback alone.\n";
    expect(start([])).toMatchObject({ status: 2, stdout: "", stderr });
  },
);
