import type { ClientId } from "../clients/ids.ts";
import { roundingStage } from "../pipeline/exact.ts";
import { input, object, STRING } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import type { ValuePosition } from "../samples/positions.ts";
import type { Variant } from "../samples/variant.ts";
import { createFinding } from "./create.ts";
import type { ToolUnderTest } from "./tool-under-test.ts";
import type { Finding } from "./types.ts";
import { subject } from "./wording.ts";

const largeId = defineRule({
  id: "source/large-id",
  cause: "big-integer",
  harm: "none",
  title: "An integer id may be rounded",
  advice: "If ids can pass 2^53, make them strings; if not, give them a `maximum`.",
  examples: { flags: input(object({ id: { type: "integer" } })), passes: input(object({ id: STRING })) },
});

/** `id`, `parcel_id`, `userIds`; not `grid` or `valid`. */
const ID_NAME = /(?:^|[^a-zA-Z])(?:id|ID)s?$|[a-z\d](?:Id|ID)s?$/;

/** True for an unbounded integer named like an id. Unlike a count, an id may use 64 bits and must stay exact. */
function mayBeLargeId(position: ValuePosition): boolean {
  if (!ID_NAME.test(position.name)) return false;
  const variants = position.variants;
  if (variants.some(({ type }) => type === "string")) return false;
  const isSmall = (bound: unknown): boolean => typeof bound === "number" && bound <= Number.MAX_SAFE_INTEGER;
  const isBounded = (variant: Variant): boolean =>
    [variant.limit("maximum"), variant.limit("exclusiveMaximum")].some(isSmall) ||
    variant.all("format").some((format) => /^u?int(8|16|32)$/.test(String(format)));
  return variants.some(
    (each) => each.type === "integer" && !each.choices?.every(isSmall) && !isBounded(each),
  );
}

/** Reports each id that a client could round. It is only a note, since most ids are small. */
export async function largeIdFindings(
  tested: ToolUnderTest,
  clients: readonly ClientId[],
): Promise<Finding[]> {
  const ids = tested.positions.all.filter(mayBeLargeId);
  if (ids.length === 0) return [];
  const findings: Finding[] = [];
  for (const client of clients) {
    const routed = await tested.prepared.routedToolFor(client);
    const stage = routed && roundingStage(routed);
    if (!stage) continue;
    const origin = { step: "client", client, stage: stage.id, certainty: "inferred" } as const;
    for (const id of ids) {
      const message = `${stage.label} runs on JavaScript, so a call is altered if ${subject(id.path)} is beyond 2^53: 9007199254740993 arrives as 9007199254740992.`;
      findings.push(
        createFinding(largeId, { ...origin, tool: tested.tool.name, pointer: id.pointer, message }),
      );
    }
  }
  return findings;
}
