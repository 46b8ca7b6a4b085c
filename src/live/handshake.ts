import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import { STATELESS_REVISION } from "../engine/catalog/types.ts";
import { type Params, RejectedRequest, type SendRequest } from "./request.ts";

const CLIENT_INFO = { name: "wiretype", version };

/**
 * Negotiates a revision, and returns the parameters that each later request must carry. `initialize` goes first: some older
 * servers exit on any other first request, while a newer one only rejects it.
 */
export async function handshake(transport: Transport, request: SendRequest): Promise<Params> {
  let result: Params;
  try {
    result = await request("initialize", {
      protocolVersion: LATEST_PROTOCOL_VERSION,
      capabilities: {},
      clientInfo: CLIENT_INFO,
    });
  } catch (error) {
    if (!mayNeedNewerRevision(error)) throw error;
    return discover(transport, request, error);
  }
  if (typeof result.protocolVersion === "string") transport.setProtocolVersion?.(result.protocolVersion);
  await transport.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  return {};
}

/** Whether `initialize` may have failed because the server is stateless. An error's `code` is its HTTP status. */
function mayNeedNewerRevision(error: unknown): boolean {
  return (
    error instanceof RejectedRequest ||
    (error instanceof Error && "code" in error && [400, 404, 405].includes(Number(error.code)))
  );
}

async function discover(transport: Transport, request: SendRequest, firstError: unknown): Promise<Params> {
  const commonParams = {
    _meta: {
      "io.modelcontextprotocol/protocolVersion": STATELESS_REVISION,
      "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
      "io.modelcontextprotocol/clientCapabilities": {},
    },
  };
  transport.setProtocolVersion?.(STATELESS_REVISION);
  // If both requests fail, the error of `initialize` is the more useful one.
  const { supportedVersions } = await request("server/discover", commonParams).catch((): Params => ({}));
  if (!Array.isArray(supportedVersions)) throw firstError;
  if (supportedVersions.includes(STATELESS_REVISION)) return commonParams;
  throw new Error(
    `The server speaks only ${supportedVersions.join(", ")}; the newest revision that Wiretype speaks is ${STATELESS_REVISION}.`,
  );
}
