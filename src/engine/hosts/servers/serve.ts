import type { Tool } from "../../catalog/types.ts";
import { messageOf } from "../../errors.ts";
import { type JsonObject, toJson } from "../../json/value.ts";
import type { SdkVersion } from "../converters/types.ts";
import type { Registration, Reply } from "./sdk.ts";

/** Names that the SDKs accept without printing a warning. Other names are replaced, and reported as findings. */
const VALID_NAME = /^\w([\w.-]{0,126}\w)?$/;

/** Starts a real server with one tool, and lists it. */
export async function serveTool(
  sdk: SdkVersion,
  registration: Registration,
): Promise<{ listed: Tool; call(args: JsonObject): Promise<Reply> }> {
  const { startServer } = await (sdk === 2 ? import("./sdk-2.ts") : import("./sdk-1.ts"));
  const name = VALID_NAME.test(registration.name) ? registration.name : "tool";
  const request = await startServer({ ...registration, name }).catch((error) => {
    if (!(name in Object.prototype)) throw error;
    throw new Error(
      `\`registerTool\` throws, so the server does not start: the SDK treats a name that every object inherits as already registered (${messageOf(error)}). Rename the tool.`,
    );
  });
  const list = await request("tools/list", {});
  if (list.error)
    throw new Error(`\`tools/list\` fails, for every tool of the server: ${list.error.message}`);
  const { tools } = toJson(list.result) as unknown as { tools: [Tool] };
  return { listed: tools[0], call: (args) => request("tools/call", { name, arguments: toJson(args) }) };
}
