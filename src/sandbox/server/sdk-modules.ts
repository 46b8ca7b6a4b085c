import { completable } from "@modelcontextprotocol/sdk/server/completable.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as types from "@modelcontextprotocol/sdk/types.js";
import * as sdk2 from "@modelcontextprotocol/server";

export type ServerClass = new (info: object, options?: object) => object;

/** The parts of each real SDK that decide what a server lists and accepts. Transports and the rest are stubs. */
export function sdkExports(watched: (Real: new (...args: never[]) => object) => ServerClass) {
  return {
    1: { ...types, McpServer: watched(McpServer), Server: watched(Server), ResourceTemplate, completable },
    2: {
      McpServer: watched(sdk2.McpServer),
      Server: watched(sdk2.Server),
      ResourceTemplate: sdk2.ResourceTemplate,
      completable: sdk2.completable,
      fromJsonSchema: sdk2.fromJsonSchema,
    },
  };
}
