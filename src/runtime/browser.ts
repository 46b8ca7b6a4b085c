import { Engine, type EngineOptions } from "./engine.ts";
import type { EngineApi } from "./engine.worker.ts";
import { messagePort, type Thread } from "./rpc.ts";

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

/** The engine in Web Workers. */
export function browserEngine(options: EngineOptions): Engine<EngineApi> {
  return new Engine(spawn, options);
}
