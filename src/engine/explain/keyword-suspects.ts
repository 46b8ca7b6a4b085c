import type { Tool } from "../catalog/types.ts";
import { CAUSES, type CauseId } from "../causes/index.ts";
import { placeOf } from "../clients/wording.ts";
import { blankFinding } from "../findings/rules.ts";
import type { Finding } from "../findings/types.ts";
import { isObject } from "../json/value.ts";
import { walkSchema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { FIT, MATCH, placeFit } from "./fit.ts";
import { reportedFinding } from "./reported.ts";
import { holds } from "./suspects.ts";
import type { Complaint, Objection, Suspect } from "./types.ts";

/** The keyword that a quoted value belongs to. */
const QUOTED_FROM: Partial<Record<CauseId, string>> = {
  "advanced-pattern": "pattern",
  "invalid-pattern": "pattern",
  "unknown-format": "format",
  dialect: "$schema",
};
/** Where a keyword is rejected for being there at all, whatever its value. */
const REJECTED_OUTRIGHT: readonly CauseId[] = ["unsupported-keyword", "strict-mode"];

function rejectedKeyword({ cause, keyword, value }: Objection): string | undefined {
  if (REJECTED_OUTRIGHT.includes(cause)) return keyword;
  return value === undefined ? undefined : QUOTED_FROM[cause];
}

/** Where a message names a keyword that no modelled route rejects, the message is the evidence. */
export function keywordSuspects({ name, inputSchema }: Tool, complaint: Complaint): Suspect[] {
  const suspects: Suspect[] = [];
  for (const objection of complaint.objections) {
    const keyword = rejectedKeyword(objection);
    if (keyword === undefined) continue;
    walkSchema(inputSchema, (node, pointer) => {
      if (!isObject(node) || !holds(node, { ...objection, keyword })) return;
      const fit = placeFit(complaint.places, inputSchema, pointer);
      // With no tool and no place, a keyword as common as these could be any server's.
      const isVague = fit.fit === FIT.unsaid && complaint.tools.length === 0 && COMMON.includes(keyword);
      if (fit.fit < FIT.unsaid || isVague) return;
      const message = `The message rejects ${code(keyword)}, which ${placeOf(pointer)} has.`;
      const details = { tool: name, pointer, harm: "request-refused", message } as const;
      suspects.push({ finding: findingOf(objection, keyword, details), ...fit, match: MATCH.kindred });
    });
  }
  return suspects;
}

const COMMON = ["type", "properties", "required", "description", "title", "items"];

function findingOf(
  { cause, by }: Objection,
  keyword: string,
  details: Pick<Finding, "tool" | "pointer" | "harm" | "message">,
): Finding {
  const { title, remedy } = CAUSES[cause];
  const advice =
    remedy ?? `Leave ${code(keyword)} out, and say in the description what the model needs to know.`;
  if (by) return reportedFinding(by, { ...details, advice });
  const rule = { severity: "error", cause, harm: details.harm, title, advice } as const;
  return blankFinding("explain/named-keyword", rule, { ...details, step: "client" });
}
