import { completable } from "@modelcontextprotocol/sdk/server/completable.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as types from "@modelcontextprotocol/sdk/types.js";
import * as sdk2 from "@modelcontextprotocol/server";
import type { SdkVersion } from "../../engine/hosts/converters/types.ts";
import { SDK_1_MODULE, SDK_2_MODULE } from "../recognize.ts";
import type { Registry, ServerClass } from "./registry.ts";

export type SdkExports = Record<string, unknown> & { McpServer: ServerClass };

/** The parts of each real SDK that decide what a server lists and accepts. Transports and the rest are stubs. */
export function sdkExports(registry: Registry): Record<SdkVersion, SdkExports> {
  return {
    1: {
      ...types,
      McpServer: registry.watched(McpServer),
      Server: registry.watched(Server),
      ResourceTemplate,
      completable,
    },
    2: {
      McpServer: registry.watched(sdk2.McpServer),
      Server: registry.watched(sdk2.Server),
      ResourceTemplate: sdk2.ResourceTemplate,
      completable: sdk2.completable,
      fromJsonSchema: sdk2.fromJsonSchema,
    },
  };
}

export function sdkOfModule(name: string): SdkVersion | undefined {
  if (name === SDK_2_MODULE) return 2;
  return SDK_1_MODULE.test(name) ? 1 : undefined;
}
