import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { rootCertificates } from "node:tls";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Launch } from "./sandbox/start.ts";

const PORT = 8000;

/** The mock's address, the home folder and this folder's helper scripts, as a client sees them. */
export const MOCK_URL = `http://127.0.0.1:${PORT}`;
export const HOME = "/home/drift";
export const SCRIPTS = "/scripts";

const TIME_LIMIT_MS = 300_000;

export interface Sandbox {
  /** Where the mock must listen. */
  socket: string;
  /** Rejects if the client fails. */
  run(launch: Launch): Promise<{ stdout: string }>;
}

/**
 * Runs clients under bubblewrap. A client has loopback alone, no environment, and an empty home for each run.
 * Of the machine it sees only the system's programs, Node and the installed `packages`, all read-only.
 * `node` must be able to run TypeScript.
 */
export function createSandbox(packages: string, scratch: string, node = process.execPath): Sandbox {
  const [etc, cache, socket] = [join(scratch, "etc"), join(scratch, "cache"), join(scratch, "mock.sock")];
  for (const folder of [cache, join(etc, "ssl/certs")]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(etc, "hosts"), "127.0.0.1 localhost\n");
  writeFileSync(
    join(etc, "passwd"),
    `drift:x:${process.getuid?.()}:${process.getgid?.()}::${HOME}:/bin/sh\n`,
  );
  // Copilot CLI needs certificates even for plain HTTP.
  writeFileSync(join(etc, "ssl/certs/ca-certificates.crt"), rootCertificates.join("\n"));

  const visible = (...paths: string[]): string[] => paths.flatMap((path) => ["--ro-bind-try", path, path]);
  const options = [
    ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"],
    [
      "--proc",
      "/proc",
      "--dev",
      "/dev",
      "--tmpfs",
      "/tmp",
      "--dir",
      HOME,
      "--dir",
      "/project",
      "--chdir",
      "/project",
    ],
    [...visible("/usr", "/bin", "/lib", "/lib64"), "--tmpfs", "/usr/local"],
    visible(node, join(node, "../../lib"), join(packages, "node_modules"), join(packages, "python"), socket),
    ["--ro-bind", etc, "/etc", "--ro-bind", fileURLToPath(new URL("sandbox", import.meta.url)), SCRIPTS],
    // Copilot CLI unpacks itself, which is slow. The rest of its cache must not last, since it holds the tool list.
    ["--bind", cache, "/cache/copilot/pkg", "--setenv", "XDG_CACHE_HOME", "/cache"],
    [
      "--setenv",
      "HOME",
      HOME,
      "--setenv",
      "PATH",
      `${dirname(node)}:/usr/bin:/bin`,
      "--setenv",
      "DO_NOT_TRACK",
      "1",
    ],
  ].flat();

  return {
    socket,
    run(launch) {
      const start = [node, `${SCRIPTS}/start.ts`, JSON.stringify({ ...launch, port: PORT, socket })];
      const running = promisify(execFile)("bwrap", [...options, ...start], {
        timeout: TIME_LIMIT_MS,
        maxBuffer: Number.POSITIVE_INFINITY,
      });
      running.child.stdin?.end();
      return running.catch(({ code, stdout, stderr }) => {
        if (code === "ENOENT")
          throw new Error("Programs run only in a sandbox, which needs Linux and bubblewrap (bwrap).");
        throw new Error(`${stdout}${stderr}`.slice(-1000));
      });
    },
  };
}
