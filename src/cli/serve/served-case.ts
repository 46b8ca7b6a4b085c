import { statSync, watchFile } from "node:fs";
import { storeCase } from "../../case/stored.ts";
import { messageOf } from "../../engine/errors.ts";
import type { Input } from "../input.ts";
import { note } from "../output.ts";
import { readText } from "../sources/file.ts";
import type { ObservedServer } from "../sources/inside.ts";
import { runningVersions } from "../versions.ts";

/** The case that the page opens. */
export interface ServedCase {
  stored(): string;
  listeners: Set<() => void>;
  /** The running server that listed its catalog, seen from the inside. */
  observed?: ObservedServer;
}

const POLL_MS = 250;

/** Reloads the case when its file changes. Broken text is passed on too, since the page shows where it breaks. */
export function followCase({ source: { file }, state }: Input): ServedCase {
  let { catalog } = state;
  const listeners = new Set<() => void>();
  const reload = async (path: string): Promise<void> => {
    const text = await readText(path);
    if (text === catalog) return;
    catalog = text;
    for (const listener of listeners) listener();
  };
  if (file !== undefined && statSync(file).isFile()) {
    // `watch` loses a file that an editor or a build replaces. Polling does not.
    watchFile(file, { interval: POLL_MS, persistent: false }, () =>
      reload(file).catch((error) => note(messageOf(error))),
    );
  }
  return { stored: () => storeCase({ ...state, catalog }, runningVersions(state.sdk)), listeners };
}
