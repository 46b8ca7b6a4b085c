import { Engine, type EngineOptions } from "./engine.ts";
import type { EngineApi } from "./engine.worker.ts";
import type { OwnerApi } from "./messages.ts";
import { messagePort, type Thread } from "./rpc.ts";

type BrowserEngine = Engine<EngineApi>;

function spawn(): Thread {
  const worker = new Worker(new URL("./engine.worker.ts", import.meta.url), { type: "module" });
  return {
    ...messagePort(worker),
    crashed: new Promise((resolve) =>
      worker.addEventListener("error", (event) =>
        resolve(`The worker died: ${event.message || "it did not load."}`),
      ),
    ),
    stop: () => worker.terminate(),
  };
}

const TIME_LIMIT_MS = 8000;
const CACHED_RESULTS = 30_000;

export function browserEngines(page: OwnerApi): {
  /** Handles the selected tool, so that typing never waits for the whole catalog. */
  foreground: BrowserEngine;
  /** Works through the catalog, on the other cores. */
  background: BrowserEngine;
} {
  const options: EngineOptions = { timeLimitMs: TIME_LIMIT_MS, handlers: page };
  const size = Math.max(1, navigator.hardwareConcurrency - 1);
  return {
    foreground: new Engine(spawn, options),
    background: new Engine(spawn, { ...options, size, cacheSize: CACHED_RESULTS }),
  };
}
