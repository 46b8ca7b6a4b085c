import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { constants } from "node:os";
import spawn from "cross-spawn";
import { attempt } from "../../engine/errors.ts";
import { tryReadFile } from "./file.ts";

export interface ServerCommand {
  command: string;
  args: string[];
  /** Added to our own environment. Undefined removes a variable. */
  env?: Record<string, string | undefined>;
  cwd?: string;
}

const IS_WINDOWS = process.platform === "win32";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 1000;

/** Starts a server in a process group of its own, since `npx` and shells leave their children behind when killed. */
export function startServer({ command, args, env, cwd }: ServerCommand): {
  child: ChildProcessWithoutNullStreams;
  stop(): Promise<void>;
} {
  const options = { env: { ...process.env, ...env }, cwd, detached: !IS_WINDOWS, windowsHide: true };
  const child = spawn(command, args, options) as ChildProcessWithoutNullStreams;
  const ended = new Promise((resolve) => child.once("exit", resolve).once("error", resolve));

  const groups = new Set(child.pid === undefined ? [] : [child.pid]);
  const signalAll = (signal: NodeJS.Signals): void => {
    if (!IS_WINDOWS) signalGroups(groups, signal);
    else if (child.pid !== undefined && child.exitCode === null)
      spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"]);
  };
  const kill = (): void => signalAll("SIGKILL");

  /** Ends the server and its child processes. */
  const stop = async (): Promise<void> => {
    // Signal before closing stdin: once the server has exited, its detached children cannot be found.
    signalAll("SIGTERM");
    child.stdin.end();
    const graceTimer = setTimeout(kill, GRACE_MS);
    await ended;
    clearTimeout(graceTimer);
    kill();
    groups.clear();
    process.off("exit", kill);
    stopListening();
    child.stdout.destroy();
    child.stderr.destroy();
  };
  process.on("exit", kill);
  // The server is in another process group, so the terminal's Ctrl+C does not reach it.
  const stopListening = onInterrupt(stop);
  return { child, stop };
}

/** Signals process groups, and adds to them those of their members' descendants. A detached child has its own group. */
function signalGroups(groups: Set<number>, signal: NodeJS.Signals): void {
  const processes = processLines().flatMap((line) => {
    const [pid, parent, group] = line.trim().split(/\s+/).map(Number);
    return pid && parent && group ? [{ pid, parent, group }] : [];
  });
  // A set's iterator also visits what is added during the loop.
  for (const group of groups) {
    const members = new Set(processes.filter((each) => each.group === group).map(({ pid }) => pid));
    for (const child of processes) if (members.has(child.parent)) groups.add(child.group);
  }
  // Signalling an empty group throws.
  for (const group of groups) if (!attempt(() => process.kill(-group, signal))) groups.delete(group);
}

/** `pid parent group …` for each process. Linux containers often have no `ps`, and macOS has no `/proc`. */
function processLines(): string[] {
  if (process.platform !== "linux")
    return spawnSync("ps", ["-A", "-o", "pid=,ppid=,pgid="], { encoding: "utf8" }).stdout?.split("\n") ?? [];
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  // Remove the command's name and the state. A process may have ended since the folder was listed.
  return pids.map((pid) => tryReadFile(`/proc/${pid}/stat`)?.replace(/\(.*\) \S/s, "") ?? "");
}

/** On Ctrl+C or a like signal, waits for `finish` and then exits. Returns a function that removes the listeners. */
export function onInterrupt(finish: () => Promise<void>): () => void {
  const interrupt = (signal: NodeJS.Signals): void =>
    void finish().finally(() => process.exit(128 + constants.signals[signal]));
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return () => SIGNALS.map((signal) => process.off(signal, interrupt));
}
