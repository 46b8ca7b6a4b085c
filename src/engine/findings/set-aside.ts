import { routeOf } from "../clients/load.ts";
import { routeTool } from "../clients/routed-tool.ts";
import type { Firing } from "../clients/types.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { ToolUnderTest } from "./tool-under-test.ts";
import type { FindingRef } from "./types.ts";

/** The tool as if only `shown` could block it. A client reports its first block only, which may be another one. */
export function setAsideOthers(prepared: PreparedTool, shown: FindingRef): PreparedTool {
  const { hosted, options } = prepared;
  if (!hosted) return prepared;
  const tested = new ToolUnderTest(prepared);
  const setsAside = ({ rule, schema, pointer }: Firing): boolean =>
    rule.id !== shown.rule || (schema !== "output" && tested.toSource(pointer) !== shown.pointer);
  const routedToolFor: PreparedTool["routedToolFor"] = async (client) => {
    // The tool of the last request, since some clients send it again after a rejection.
    const sent = (await prepared.routedToolFor(client))?.steps[0]?.view.from ?? hosted.published;
    return routeTool({ ...routeOf(client), setsAside }, sent, options.serverName);
  };
  return { ...prepared, routedToolFor };
}
