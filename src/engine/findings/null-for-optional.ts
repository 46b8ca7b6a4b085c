import type { Tool } from "../catalog/types.ts";
import { reported } from "../clients/evidence.ts";
import { joinPointer } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import { propertiesOf, requiredOf } from "../schema/walk.ts";
import { code, count } from "../text.ts";
import { ownFinding } from "./rules.ts";
import type { Finding } from "./types.ts";

function optionalsRejectingNull({ inputSchema }: Tool): string[] {
  const required = new Set(requiredOf(inputSchema));
  // A schema that requires nothing may just not say which arguments are optional.
  if (required.size === 0) return [];
  return Object.entries(propertiesOf(inputSchema))
    .filter(([name]) => !required.has(name))
    .filter(
      ([, each]) => isObject(each) && typeof each.type === "string" && each.type !== "null" && !each.nullable,
    )
    .map(([name]) => name);
}

/** One note for the whole catalog, since nearly every healthy one has such arguments. */
export function nullForOptional(tools: readonly Tool[]): Finding[] {
  const places = tools.flatMap((tool) =>
    optionalsRejectingNull(tool).map((name) => ({ tool: tool.name, name })),
  );
  const [first] = places;
  if (!first) return [];
  const others =
    places.length > 1
      ? ` The same holds for ${count(places.length - 1, "more argument")} of this catalog.`
      : "";
  return [
    ownFinding("catalog/null-for-optional", {
      tool: first.tool,
      pointer: joinPointer("/properties", first.name),
      message: `Some clients and models send null for an optional argument that they leave unset, and ${code(first.name)} rejects it.${others}`,
      evidence: [reported("ZenRows/zenrows-mcp/pull/23", "CrewAI")],
    }),
  ];
}
