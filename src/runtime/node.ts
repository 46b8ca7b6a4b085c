import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf } from "../engine/errors.ts";
import type { ThreadApi } from "./engine.thread.ts";
import { Engine, type EngineOptions } from "./engine.ts";
import type { Thread } from "./rpc.ts";

export type NodeEngine = Engine<ThreadApi>;

/** The built `engine.thread.ts`. The build puts it in the same folder as this code. */
const THREAD_FILE = "./engine-thread.js";

/** Most objects live only while one tool is checked. A large young generation frees them without copying. */
const YOUNG_HEAP_MB = 32;

function spawn(): Thread {
  const worker = new Worker(new URL(THREAD_FILE, import.meta.url), {
    stdout: true,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  // What a user's converter logs must not appear in a report.
  worker.stdout.on("data", (chunk) => process.stderr.write(chunk));
  return {
    post: (message) => worker.postMessage(message),
    listen: (receive) => worker.on("message", receive),
    crashed: new Promise((resolve) =>
      worker
        .on("error", (error) => resolve(`The worker died: ${messageOf(error)}`))
        .on("exit", (code) => resolve(`The worker exited with code ${code}.`)),
    ),
    stop: () => void worker.terminate(),
  };
}

/** The engine in threads, on all cores unless `size` says otherwise. */
export function nodeEngine(options: EngineOptions): NodeEngine {
  return new Engine(spawn, { size: availableParallelism(), ...options });
}
