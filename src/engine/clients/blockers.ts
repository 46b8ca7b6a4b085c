import type { Tool } from "../catalog/types.ts";
import { CLIENT_LABELS, type ClientId } from "./ids.ts";
import { PROFILES } from "./profiles.ts";
import { infoOf } from "./rule.ts";
import type { Blocker, Firing, ModelView } from "./types.ts";

/** The fault, if there is one, by which this tool takes its whole server or request down with it. */
export function blockersOf(toolName: string, { client, blockedBy }: ModelView): Blocker[] {
  return blockedBy && blockedBy.effect !== "tool-dropped"
    ? [{ client, tool: toolName, firing: blockedBy }]
    : [];
}

/** The limits on a whole request that these tools exceed together. */
export function catalogBlockers(client: ClientId, published: Tool[]): Blocker[] {
  return PROFILES[client].rules.flatMap((rule) => {
    const cause = rule.catalog?.(published);
    if (cause === undefined) return [];
    const message = `${CLIENT_LABELS[client]} refuses the whole request, because ${cause}.`;
    const firing: Firing = {
      rule: infoOf(rule),
      effect: "request-refused",
      impact: "breaking",
      pointer: "",
      message,
    };
    return [{ client, tool: null, firing }];
  });
}
