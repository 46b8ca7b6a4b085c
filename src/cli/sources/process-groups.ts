import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { attempt } from "../../engine/errors.ts";
import { tryReadFile } from "./file.ts";

/** Signals process groups, and adds to them those of their members' descendants. A detached child has its own group. */
export function signalGroups(groups: Set<number>, signal: NodeJS.Signals): void {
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
