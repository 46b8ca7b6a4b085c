import type { ZodInput } from "../converters/types.ts";

/** The part of an SDK transport that both major versions share. */
export interface Transport {
  onmessage?: (message: never) => void;
  send(message: never): Promise<void>;
  start(): Promise<void>;
}

export interface Registration {
  name: string;
  description?: string;
  inputSchema: ZodInput;
  outputSchema?: ZodInput;
  /** Gives a `CallToolResult`, which need not be a valid one. */
  handler: (args: unknown) => object;
}

/** Starts a real `McpServer` with one tool, and gives the client's end of its in-memory transport. */
export type StartServer = (registration: Registration) => Promise<Transport>;

export const SERVER_INFO = { name: "wiretype", version: "1" };

/** The SDKs validate JSON Schema only for elicitation, which never happens here; their default would build an Ajv per server. */
export const SERVER_OPTIONS = {
  jsonSchemaValidator: {
    getValidator(): never {
      throw new Error("Elicitation is not simulated.");
    },
  },
};
