import { ALL_CLIENTS, type ClientId } from "../engine/clients/ids.ts";
import { jsonEqual } from "../engine/json/value.ts";
import type { CommonFlags, FixFlags } from "./options.ts";
import { reportedPath } from "./sources/file.ts";

/** An argument as a POSIX shell reads it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

type Flags = CommonFlags &
  Pick<FixFlags, "cause" | "unsafeFixes"> & { client?: readonly (ClientId | "default")[] };

const asArgument = (path: string): string => reportedPath(path).replace(/^-/, "./-");

/** The command that fixes a file, by default in place. It repeats each flag that decides which fixes there are. */
export function fixCommand(file: string, flags: Flags, output = file): string {
  const { client, converter, sdk, danglingRefs, oneOf, serverName, settings, cause, unsafeFixes } = flags;
  const options = Object.entries({
    client: client && (jsonEqual([...client], [...ALL_CLIENTS]) ? "all" : client.join(",")),
    converter,
    sdk,
    "dangling-refs": danglingRefs,
    "one-of": oneOf,
    "server-name": serverName,
    settings,
    output: asArgument(output),
    cause,
  }).flatMap(([name, value]) => (value ? [`--${name}`, String(value)] : []));
  if (unsafeFixes) options.push("--unsafe-fixes");
  if (settings === false) options.push("--no-settings");
  return ["wiretype", "fix", asArgument(file), ...options].map(shellWord).join(" ");
}
