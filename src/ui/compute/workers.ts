import type { OwnCodeId, VersionedCase } from "../../case/case.ts";
import { Lru } from "../../engine/cache/lru.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import { messageOf, StoppedError } from "../../engine/errors.ts";
import { browserEngine } from "../../runtime/browser.ts";
import { WHOLE_CATALOG } from "../../runtime/engine.ts";
import { askServer } from "../../runtime/inside-client.ts";
import type { CatalogSummary, OwnerApi, Parsed } from "../../runtime/messages.ts";
import type { Sandbox } from "../../sandbox/protocol.ts";

export { WHOLE_CATALOG };

export function loadSandbox(): Promise<Sandbox> {
  return import("../../sandbox/frame.ts").then(
    ({ sandbox }) => sandbox,
    (error) => Promise.reject(new StoppedError(`The sandbox did not load: ${messageOf(error)}`)),
  );
}

const convert: OwnerApi["convert"] = async ({ setup, request }) => {
  const { converter, code = "", zod = 4, sdk, serverKey } = setup;
  if (serverKey) return askServer(request);
  return (await loadSandbox()).convert({ id: converter as OwnCodeId, code, zod, sdk }, request);
};

const options = { timeLimitMs: 8000, handlers: { convert } };
const otherCores = Math.max(1, navigator.hardwareConcurrency - 1);

/** Handles the selected tool, so that typing never waits for the whole catalog. */
export const foreground = browserEngine(options);
/** Works through the catalog. */
export const background = browserEngine({ ...options, size: otherCores, cacheSize: 30_000 });

export function caseOfLink(link: string): Promise<VersionedCase> {
  return foreground.request("decodeCase", link, WHOLE_CATALOG);
}

export function caseOfStored(text: string): Promise<VersionedCase> {
  return foreground.request("restoreCase", text, WHOLE_CATALOG);
}

/** The client's version that gives a stored case's verdict. The case must open even if its tools cannot be checked. */
export function senderClient(stored: VersionedCase): Promise<ClientId> {
  return foreground.request("senderClient", stored, WHOLE_CATALOG).catch(() => stored.state.client);
}

const lastRead = new Lru<string, Promise<Parsed<CatalogSummary>>>(2);

/** Parses a catalog. The cache holds both sides of a review, which are read again to show and to share them. */
export function readCatalogText(text: string): Promise<Parsed<CatalogSummary>> {
  return lastRead.getOrCreate(text, () => foreground.request("read", text, WHOLE_CATALOG)).catch(unreadable);
}

/** A request that failed, as a problem with the text that it was to read. */
export function unreadable(error: unknown): Parsed<never> {
  return { ok: false, problem: { message: messageOf(error), position: undefined } };
}
