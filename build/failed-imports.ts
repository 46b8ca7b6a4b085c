import type { Plugin } from "vite";

const CHUNK_IMPORT = /\bimport\(["'`]\.\/[^"'`]+\.js["'`]\)/g;

/**
 * Makes a worker crash when one of its chunks does not load, so that the next request gets a new worker. Otherwise
 * the browser may remember the failure, and a `catch` in the engine could turn it into a finding.
 */
export function crashOnFailedImport(): Plugin {
  return {
    name: "wiretype:crash-on-failed-import",
    renderChunk: (code) =>
      code.replace(CHUNK_IMPORT, "$&.catch((error) => new Promise(() => reportError(error)))"),
  };
}
