/** Keeps a command from writing over a file that it reads, and from writing two outputs to one file. */
import { type BigIntStats, fstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { attempt } from "../engine/errors.ts";
import type { CheckFlags } from "./check/flags.ts";
import { SETTINGS_FILE } from "./options.ts";
import { InputError } from "./output.ts";
import { linkTarget } from "./replace-file.ts";

/** The flags, of any command, that name files. */
type FileFlags = Partial<CheckFlags> & { output?: string; check?: boolean; errorFile?: string };

interface Output {
  /** The name of this output in error messages. */
  label: string;
  id: string | undefined;
  /** The role of the one input that this output may overwrite, such as `baseline`. */
  updates?: string;
}

const [STDIN, STDOUT] = [0, 1];
let outputs: Output[] = [];

/** Throws if an output of the command is one of its inputs, or another of its outputs. Call it before any work. */
export function checkOutputFiles(command: string, source: string | undefined, flags: FileFlags): void {
  const { output, baseline, against, report = [] } = flags;
  const file = (flag: string, path: string, updates?: string): Output => ({
    label: `\`${flag}${path}\``,
    id: fileId(path),
    updates,
  });
  const updated = command === "fix" ? "source" : "snapshot";
  outputs = [
    { label: "Standard output", id: fileId(STDOUT) },
    ...report.map(({ format, path }) => file(`--report ${format}=`, path)),
    ...(output === undefined || flags.check ? [] : [file("--output ", output, updated)]),
    ...(flags.updateBaseline && baseline !== undefined ? [file("--baseline ", baseline, "baseline")] : []),
  ].filter(({ id }) => id !== undefined);

  for (const current of outputs) {
    const first = outputs.find(({ id }) => id === current.id) as Output;
    if (first === current) continue;
    throw new InputError(`${first.label} and ${current.label} write the same file. Give each its own file.`);
  }
  rejectOutputsAmong([source], "source");
  rejectOutputsAmong([baseline], "baseline");
  rejectOutputsAmong([flags.snapshot], "snapshot");
  rejectOutputsAmong([
    against,
    // The PATH of `--against REVISION:PATH`, as a file in the working folder.
    against?.slice(against.indexOf(":") + 1),
    flags.converter?.match(/[./\\]/) ? flags.converter : undefined,
    flags.config,
    flags.errorFile,
    flags.settings || SETTINGS_FILE,
    ...pathsInCommand(flags.command ?? []),
  ]);
}

/** Throws if an output is one of these inputs. Also for inputs that are known only after another file is read. */
export function rejectOutputsAmong(inputs: (string | undefined)[], role = "input"): void {
  if (outputs.length === 0) return;
  for (const input of inputs) {
    const id = input && fileId(input === "-" ? STDIN : input);
    const output = outputs.find((each) => each.id === id && (each.updates !== role || input === "-"));
    if (!output) continue;
    const name = input === "-" ? "standard input" : `\`${input}\``;
    throw new InputError(
      `${output.label} would overwrite ${name}, an input of this command. Write to another file; only \`fix --output\` replaces its source.`,
    );
  }
}

/** The files that a server's command names: as an argument, in `--flag=FILE`, or in the script of `sh -c`. */
export function pathsInCommand(words: string[], cwd = "."): string[] {
  return [...new Set(words.flatMap((word) => [word, ...word.split(/[\s"'=;&|<>()]+/)]))]
    .flatMap((word) => ["", ".js", ".py"].map((extension) => resolve(cwd, word + extension)))
    .filter((path) => statsOf(path)?.isFile());
}

export function isSameFile(a: string, b: string): boolean {
  return fileId(a) !== undefined && fileId(a) === fileId(b);
}

/** An id that all paths and links to one file share, even before it exists. Undefined for a pipe or a device. */
function fileId(file: string | number): string | undefined {
  const stats = statsOf(file);
  if (stats) return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  if (typeof file === "number") return undefined;
  const path = realPath(linkTarget(file));
  // The usual file systems of Windows and macOS ignore case.
  return process.platform === "linux" ? path : path.toLowerCase();
}

function realPath(path: string): string {
  if (statsOf(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

export function statsOf(file: string | number): BigIntStats | undefined {
  const options = { bigint: true } as const;
  return attempt(() => (typeof file === "number" ? fstatSync(file, options) : statSync(file, options)));
}
