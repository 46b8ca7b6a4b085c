import { watchFile } from "node:fs";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "../../engine/errors.ts";
import type { SourceFlags } from "../options.ts";
import { InputError, note } from "../output.ts";
import { WATCH_OPTIONS } from "../sources/file.ts";
import { openInside } from "../sources/inside.ts";
import type { Source } from "../sources/source.ts";
import { contentOf, importFolders, isFolder } from "./watched-paths.ts";

export interface LiveServer {
  /** The latest start. If it has a `failure`, `source` is from the last one that worked. */
  start: Promise<{ id: string; source: Source; failure?: string }>;
  listeners: Set<() => void>;
}

/** What Node prints around an error: its own line that threw it, the stack and its version. */
const NODE_NOISE = /^ *node:.*\n.*\n *\^+$|^\s+at .*|^ *Node\.js v.*/gm;

/** Runs a server with `--inside`, and restarts it when a file that it loaded changes, or one that it lacked comes. */
export function startLiveServer(argument: string | undefined, flags: SourceFlags): LiveServer {
  const contents = new Map<string, string | undefined>();
  const open = (): LiveServer["start"] =>
    openInside(argument, flags, watchModule).then((source) => ({ id: crypto.randomUUID(), source }));
  const live: LiveServer = { start: open(), listeners: new Set() };
  // It changes when a missing package is installed.
  watch(resolve("package.json"));

  function watchModule(file: string): void {
    [file, ...importFolders(file)].forEach(watch);
  }

  function watch(path: string): void {
    if (contents.has(path)) return;
    contents.set(path, contentOf(path));
    watchFile(path, WATCH_OPTIONS, () => {
      if (contents.get(path) === contentOf(path)) return;
      live.start = live.start.then(restartIfEdited);
      for (const listener of live.listeners) listener();
    });
  }

  async function restartIfEdited(last: Awaited<LiveServer["start"]>): LiveServer["start"] {
    // Contents are compared, not times, so that a command that builds the same files again does not restart forever.
    const edited = [...contents.keys()].filter((path) => contents.get(path) !== contentOf(path));
    for (const path of edited) contents.set(path, contentOf(path));
    // A server that runs lacks no module.
    if (edited.every((path) => isFolder(path) && !last.failure)) return last;
    // Before the start, so that a module that is created during it is noticed.
    edited.filter((path) => !isFolder(path)).forEach(watchModule);
    note("The server's source changed. Restarting it.");
    await last.source.close?.();
    return open().catch((error) => {
      const details = error instanceof InputError ? error.details : [];
      const lines = [`The server does not start after your edit. ${messageOf(error)}`, ...details];
      lines.forEach(note);
      const shown = stripVTControlCharacters(lines.join("\n")).replace(NODE_NOISE, "");
      return { id: crypto.randomUUID(), source: last.source, failure: shown.replace(/\n+/g, "\n").trim() };
    });
  }
  return live;
}
