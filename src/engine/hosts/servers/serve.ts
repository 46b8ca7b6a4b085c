import type { Tool } from "../../catalog/types.ts";
import { messageOf } from "../../errors.ts";
import { type JsonObject, toJson } from "../../json/value.ts";
import type { SdkVersion } from "../converters/types.ts";
import type { Registration } from "./sdk.ts";
import { openSession, type Reply } from "./session.ts";

/** Names on which the SDKs print a warning. A bad name is a finding of its own, not console noise. */
const QUIET_NAME = /^\w([\w.-]{0,126}\w)?$/;

/** Starts a real server with one tool, and lists it. */
export async function serveTool(
  sdk: SdkVersion,
  registration: Registration,
): Promise<{ listed: Tool; call(args: JsonObject): Promise<Reply> }> {
  const { startServer } = await (sdk === 2 ? import("./sdk-2.ts") : import("./sdk-1.ts"));
  const name = QUIET_NAME.test(registration.name) ? registration.name : "tool";
  const wire = await startServer({ ...registration, name }).catch((error) => {
    if (!(name in Object.prototype)) throw error;
    throw new Error(
      `\`registerTool\` throws, so the server does not start: the SDK takes a name that every object has for one in use (${messageOf(error)}). Rename the tool.`,
    );
  });
  const request = await openSession(wire);
  const list = await request("tools/list", {});
  if (list.error)
    throw new Error(`\`tools/list\` fails, for every tool of the server: ${list.error.message}`);
  const { tools } = toJson(list.result) as unknown as { tools: [Tool] };
  return { listed: tools[0], call: (args) => request("tools/call", { name, arguments: toJson(args) }) };
}
