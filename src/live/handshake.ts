import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import { type Ask, type Params, RejectedRequest } from "./ask.ts";

/** The revision that has no `initialize`, and in which each request says who is asking. */
export const STATELESS_REVISION = "2026-07-28";
const CLIENT_INFO = { name: "wiretype", version };

/**
 * Agrees on a revision, and gives the members that each later request must carry. `initialize` goes first: some older
 * servers exit on any other opening, while a newer one only rejects it.
 */
export async function shakeHands(transport: Transport, ask: Ask): Promise<Params> {
  let opening: Params;
  try {
    opening = await ask("initialize", {
      protocolVersion: LATEST_PROTOCOL_VERSION,
      capabilities: {},
      clientInfo: CLIENT_INFO,
    });
  } catch (refusal) {
    if (!mayBeNewer(refusal)) throw refusal;
    return discover(transport, ask, refusal);
  }
  if (typeof opening.protocolVersion === "string") transport.setProtocolVersion?.(opening.protocolVersion);
  await transport.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  return {};
}

/** The SDK's HTTP transport reports a status as the `code` of its error. */
function mayBeNewer(error: unknown): boolean {
  return (
    error instanceof RejectedRequest ||
    (error instanceof Error && "code" in error && [400, 404, 405].includes(Number(error.code)))
  );
}

async function discover(transport: Transport, ask: Ask, refusal: unknown): Promise<Params> {
  const envelope = {
    _meta: {
      "io.modelcontextprotocol/protocolVersion": STATELESS_REVISION,
      "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
      "io.modelcontextprotocol/clientCapabilities": {},
    },
  };
  transport.setProtocolVersion?.(STATELESS_REVISION);
  // A server that knows neither opening is better described by what it said to the first.
  const { supportedVersions } = await ask("server/discover", envelope).catch(() => Promise.reject(refusal));
  if (!Array.isArray(supportedVersions)) throw refusal;
  if (supportedVersions.includes(STATELESS_REVISION)) return envelope;
  throw new Error(
    `The server speaks only ${supportedVersions.join(", ")}; the newest revision that Wiretype speaks is ${STATELESS_REVISION}.`,
  );
}
