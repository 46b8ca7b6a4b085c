import { browserEngines } from "../../runtime/browser.ts";
import type { AskSandbox } from "../../sandbox/protocol.ts";

export { WHOLE_CATALOG } from "../../runtime/engine.ts";

let sandbox: Promise<{ ask: AskSandbox }> | undefined;

export const askSandbox: AskSandbox = async (request) => {
  sandbox ??= import("../../sandbox/frame.ts").then(({ createSandbox }) => createSandbox());
  return (await sandbox).ask(request);
};

export const { foreground, background } = browserEngines({ sandbox: askSandbox });
