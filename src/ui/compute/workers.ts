import type { OwnCodeId } from "../../case/case.ts";
import { messageOf, StoppedError } from "../../engine/errors.ts";
import { browserEngines } from "../../runtime/browser.ts";
import { askServer } from "../../runtime/inside-client.ts";
import type { Sandbox } from "../../sandbox/protocol.ts";

export { WHOLE_CATALOG } from "../../runtime/engine.ts";

export function loadSandbox(): Promise<Sandbox> {
  return import("../../sandbox/frame.ts").then(
    ({ sandbox }) => sandbox,
    (error) => Promise.reject(new StoppedError(`The sandbox did not load: ${messageOf(error)}`)),
  );
}

export const { foreground, background } = browserEngines({
  async convert({ setup: { converter, code = "", zod = 4, sdk, serverKey }, request }) {
    if (serverKey) return askServer(request);
    return (await loadSandbox()).convert({ id: converter as OwnCodeId, code, zod, sdk }, request);
  },
});
