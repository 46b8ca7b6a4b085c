import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // An orphan that nothing reaps, as in a container, is dead too.
    return !existsSync("/proc") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

/** Expects that the servers of `planted-server.ts` in this folder have ended, and ran no handler. */
export async function expectCleanExit(folder: string): Promise<void> {
  const inFolder = (name: string): string => join(folder, name);
  expect(existsSync(inFolder("handler-ran"))).toBe(false);
  const pids = existsSync(inFolder("pids")) ? readFileSync(inFolder("pids"), "utf8").trim().split("\n") : [];
  await expect.poll(() => pids.map(Number).filter(isRunning)).toEqual([]);
  rmSync(inFolder("pids"), { force: true });
}
