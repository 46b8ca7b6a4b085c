import type { JsonObject } from "../../json/value.ts";
import type { ZodInput } from "../converters/types.ts";

/**
 * Sends a request to a server, and rejects with its protocol error. No SDK client is used: it would reject some
 * lists, which is a client's behaviour.
 */
export type Request = (method: string, params: JsonObject) => Promise<unknown>;

export interface Registration {
  name: string;
  description?: string;
  inputSchema: ZodInput;
  outputSchema?: ZodInput;
  /** Gives a `CallToolResult`, which need not be a valid one. */
  handler: (args: unknown) => object;
}

export const SERVER_INFO = { name: "wiretype", version: "1" };

/** The SDKs validate JSON Schema only for elicitation, which never happens here; their default would build an Ajv per server. */
export const SERVER_OPTIONS = {
  jsonSchemaValidator: {
    getValidator(): never {
      throw new Error("Elicitation is not simulated.");
    },
  },
};
