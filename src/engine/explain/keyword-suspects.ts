import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import { subschemaName } from "../clients/wording.ts";
import { createFinding } from "../findings/create.ts";
import type { Finding } from "../findings/types.ts";
import { isObject } from "../json/value.ts";
import { POINT } from "../rules/common-examples.ts";
import { args } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { walkSchema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { FIT, MATCH, placeFit } from "./fit.ts";
import { reportedFinding } from "./reported.ts";
import { holds } from "./suspects.ts";
import type { Complaint, Objection, Suspect } from "./types.ts";

const namedKeyword = defineRule({
  id: "explain/named-keyword",
  cause: "unsupported-keyword",
  harm: "request-refused",
  title: "An error message rejects a keyword",
  summary: "Only `wiretype explain` reports it, for a keyword that none of the modelled clients rejects.",
  advice: "Leave the keyword out, and say in the description what the model needs to know.",
  examples: {
    ...args({ ...POINT, maxProperties: 1 }, POINT),
    error: "Invalid schema for function 'my_tool': unsupported keyword 'maxProperties'",
  },
});

function rejectedKeyword({ cause, keyword, value }: Objection): string | undefined {
  if (CAUSES[cause].rejectsKeyword) return keyword;
  return value === undefined ? undefined : CAUSES[cause].quotedKeyword;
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
      const message = `The message rejects ${code(keyword)}, which ${subschemaName(pointer)} has.`;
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
  const advice =
    CAUSES[cause].advice ??
    `Leave ${code(keyword)} out, and say in the description what the model needs to know.`;
  if (by) return reportedFinding(by, { ...details, advice });
  const { title } = CAUSES[cause];
  return createFinding(namedKeyword, { ...details, severity: "error", cause, title, advice, step: "client" });
}
