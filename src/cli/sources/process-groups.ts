import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
}

/** Adds to `groups` the process group of every descendant of their members. A detached child has its own group. */
export function addDescendantGroups(groups: Set<number>): void {
  const processes = listProcesses();
  // A set's iterator also visits what is added during the loop.
  for (const group of groups) {
    const members = new Set(processes.filter((each) => each.group === group).map(({ pid }) => pid));
    for (const child of processes) if (members.has(child.parent)) groups.add(child.group);
  }
}

/** Linux containers often have no `ps`, and macOS has no `/proc`. */
function listProcesses(): ProcessInfo[] {
  const lines =
    process.platform === "linux"
      ? readdirSync("/proc")
          .filter((name) => /^\d+$/.test(name))
          .map(readStat)
      : (spawnSync("ps", ["-A", "-o", "pid=,ppid=,pgid="], { encoding: "utf8" }).stdout?.split("\n") ?? []);
  return lines.flatMap((line) => {
    const [pid, parent, group] = line.trim().split(/\s+/).map(Number);
    return pid && parent && group ? [{ pid, parent, group }] : [];
  });
}

/** Reads `/proc/PID/stat` as `pid parent group …`, with the command name and the state removed. */
function readStat(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").replace(/\(.*\) \S/s, "");
  } catch {
    // The process has ended since the folder was listed.
    return "";
  }
}
