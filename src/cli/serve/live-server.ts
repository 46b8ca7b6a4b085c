import { watchFile } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "../../engine/errors.ts";
import type { SourceFlags } from "../options.ts";
import { InputError, note } from "../output.ts";
import { tryReadFile, WATCH_OPTIONS } from "../sources/file.ts";
import { openInside } from "../sources/inside.ts";
import type { Source } from "../sources/source.ts";

export interface LiveServer {
  /** The latest start. If it has a `failure`, `source` is from the last one that worked. */
  start: Promise<{ id: string; source: Source; failure?: string }>;
  listeners: Set<() => void>;
}

/** Runs a server with `--inside`, and restarts it when a file that it loaded changes. */
export function startLiveServer(argument: string | undefined, flags: SourceFlags): LiveServer {
  const texts = new Map<string, string | undefined>();
  const open = (): LiveServer["start"] =>
    openInside(argument, flags, watch).then((source) => ({ id: crypto.randomUUID(), source }));
  const live: LiveServer = { start: open(), listeners: new Set() };

  function watch(file: string): void {
    if (texts.has(file)) return;
    texts.set(file, tryReadFile(file));
    watchFile(file, WATCH_OPTIONS, () => {
      live.start = live.start.then(restartIfEdited);
      for (const listener of live.listeners) listener();
    });
  }

  async function restartIfEdited(last: Awaited<LiveServer["start"]>): LiveServer["start"] {
    // Texts are compared, not times, so that a command that builds the same files again does not restart forever.
    const edited = [...texts.keys()].filter((file) => texts.get(file) !== tryReadFile(file));
    if (edited.length === 0) return last;
    for (const file of edited) texts.set(file, tryReadFile(file));
    note("The server's source changed. Restarting it.");
    await last.source.close?.();
    return open().catch((error) => {
      const details = error instanceof InputError ? error.details : [];
      const lines = [`The server does not start after your edit. ${messageOf(error)}`, ...details];
      lines.forEach(note);
      const shown = lines.map(stripVTControlCharacters).filter((line) => !/^\s+at /.test(line));
      return { id: crypto.randomUUID(), source: last.source, failure: shown.join("\n") };
    });
  }
  return live;
}
