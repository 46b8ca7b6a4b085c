import type { EngineApi } from "../../runtime/engine.worker.ts";
import type { PageApi } from "../../runtime/page-link.ts";
import { Supervisor, type Thread } from "../../runtime/supervisor.ts";
import type { AskSandbox } from "../../sandbox/protocol.ts";

const TIME_LIMIT_MS = 8000;
/** For work on a whole catalog, which may be 32 MB. */
export const WHOLE_CATALOG = { timeLimitMs: 60_000 };

function spawn(): Thread {
  const worker = new Worker(new URL("../../runtime/engine.worker.ts", import.meta.url), { type: "module" });
  return {
    post: (message) => worker.postMessage(message),
    listen: (receive) => worker.addEventListener("message", (event) => receive(event.data)),
    onCrash: (report) =>
      worker.addEventListener("error", (event) => report(event.message || "it did not load.")),
    stop: () => worker.terminate(),
  };
}

let sandbox: Promise<{ ask: AskSandbox }> | undefined;

export const askSandbox: AskSandbox = async (request) => {
  sandbox ??= import("../../sandbox/frame.ts").then(({ createSandbox }) => createSandbox());
  return (await sandbox).ask(request);
};

const page: PageApi = { sandbox: askSandbox };

/** Answers for the selected tool, so that typing never waits for the whole catalog. */
export const foreground = new Supervisor<EngineApi>(spawn, TIME_LIMIT_MS, page);
/** Works through the catalog. */
export const background = new Supervisor<EngineApi>(spawn, TIME_LIMIT_MS, page);
