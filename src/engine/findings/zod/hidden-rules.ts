import { hasUnpublishedStep, parentOf, partsIn } from "../../hosts/observed/part-at.ts";
import type { ZodIssue, ZodPart } from "../../hosts/observed/types.ts";
import { type Path, valueIn } from "../../json/pointer.ts";
import type { Json } from "../../json/value.ts";
import type { CallResult } from "../../pipeline/types.ts";
import { zodArgs } from "../../rules/examples.ts";
import { code, HIDDEN, shorten } from "../../text.ts";
import { descriptionsAt, relatesKeys, statesRule, withoutValue } from "../described.ts";
import { witnessed } from "../tool-under-test.ts";
import { subject } from "../wording.ts";
import { type Inspection, zodRules } from "./inspection.ts";

zodRules.define({
  id: "zod/hidden-rule",
  cause: "hidden-rule",
  harm: "model-misled",
  title: "A refinement is not published",
  advice: "State the rule with `.describe()`, or use a check that is published, such as `.regex()`.",
  examples: zodArgs("z.string().refine((text) => !text.includes(' '))", "z.string().regex(/^[^ ]*$/)"),
  // Finds a refinement, pipe or transform that rejects what the published schema allows, and is not described.
  async detect(inspection, part) {
    if (part.schema === "output" || !hasUnpublishedStep(part)) return;
    const descriptions = descriptionsOf(inspection, part);
    const rejection = await rejectionAt(inspection, part);
    const name = subject(part.path);
    if (!rejection) {
      if (!part.isRefined || descriptions.length > 0 || isKeyRuleDescribed(inspection, part)) return;
      const message = `${name} has a refinement that is neither published nor described; no call that was tried broke it`;
      return { severity: "info", message };
    }
    const { result, reason, path } = rejection;
    const rule = withoutValue(reason, valueIn(result.intended, inspection.positionOf(part).path));
    if (isDescribed(inspection, part, rule, path)) return;
    const silent =
      descriptions.length > 0 ? "its description does not seem to say so" : "nothing tells the model so";
    return {
      // Only a note, because we can only guess whether a description states the rule.
      severity: descriptions.length > 0 ? "info" : "warning",
      message: `a call that the published schema allows is rejected at ${name}, with ${code(reason)}, and ${silent}`,
      advice: adviceFor(part, rule),
      hasZodAdvice: true,
      ...witnessed(result),
    };
  },
});

/** Values that common refinements reject. They are tried along with the samples of the published schema. */
const TRIED: Record<string, Json[]> = {
  string: ["Two Words", "x".repeat(300), "a ".repeat(100), ""],
  number: [1, 2, 7, 0.5, -1, 1_000_001],
};

interface Rejection {
  result: CallResult;
  reason: string;
  /** The value that the issue names. An object's refinement may name one deep inside it. */
  path: Path;
}

async function rejectionAt(inspection: Inspection, part: ZodPart): Promise<Rejection | undefined> {
  const { path } = inspection.positionOf(part);
  const running = inspection.inside.parts.filter(
    (other) => other.schema === "input" && hasUnpublishedStep(other),
  );
  const isOwn = (issue: ZodIssue): boolean => {
    if (!startsWith(issue.path, path)) return false;
    const isOfInnerPart = running.some(
      (other) => other.path.length > path.length && startsWith(issue.path, inspection.positionOf(other).path),
    );
    return !isOfInnerPart && (issue.code === "custom" || (part.isPiped && issue.path.length === path.length));
  };
  for (const call of inspection.validCallsAt(part, TRIED[part.type])) {
    const result = await inspection.tested.run(call);
    if (!result.rejection) continue;
    const { issues, text } = result.rejection;
    const issue = (issues as ZodIssue[]).find(isOwn);
    if (issue) return { result, reason: issue.message, path: issue.path };
    // An exception in a refinement has no path. Blame this zod node only if no other node's code ran.
    const isAlone = running.every((other) => other === part || valueIn(call, other.path) === undefined);
    if (issues.length === 0 && isAlone) return { result, reason: text, path };
  }
  return undefined;
}

function startsWith(path: Path, start: Path): boolean {
  return start.every((step, index) => step === path[index] || typeof step === "number");
}

/** The description of an array or a union also covers its items and branches. */
function descriptionsOf(inspection: Inspection, part: ZodPart): string[] {
  const parent = part.key === undefined ? parentOf(inspection.inside, part) : undefined;
  return [
    ...(part.description ? [part.description] : []),
    ...(parent ? descriptionsOf(inspection, parent) : []),
  ];
}

function isDescribed(inspection: Inspection, part: ZodPart, reason: string, path: Path): boolean {
  const { description: ofTool = "" } = inspection.tested.tool;
  const bothSayEither = part.type === "object" && [reason, ofTool].every((text) => /\beither\b/i.test(text));
  if (bothSayEither || isKeyRuleDescribed(inspection, part)) return true;
  const members = partsIn(inspection.inside, part);
  const named = descriptionsAt(inspection.tested.tool, inspection.tested.positions.along(path));
  return statesRule(reason, {
    descriptions: descriptionsOf(inspection, part),
    around: [ofTool, ...named, ...members.map(({ description }) => description)],
    names: [part, ...members].map(({ key }) => key ?? ""),
  });
}

function isKeyRuleDescribed({ inside, tested }: Inspection, part: ZodPart): boolean {
  return relatesKeys(partsIn(inside, part), tested.tool.description);
}

function adviceFor({ path, type, description }: ZodPart, reason: string): string {
  // A message such as "Invalid color", or one that contained a secret, is not suggested as a description.
  const isRule = !/^invalid\b/i.test(reason) && !reason.includes(HIDDEN);
  const rule = !isRule ? "…" : shorten(reason, 120).replace(/[`\s]/g, " ");
  const text = JSON.stringify(rule);
  if (path.length === 0) return `Add \`${text}\` to the tool's description, to state the rule.`;
  // A second `.describe()` would overwrite the first.
  const describe = description ? `\`${text}\` to the text of its \`.describe()\`,` : `\`.describe(${text})\``;
  const published = type === "string" ? "`.regex()`" : type === "number" ? "`.min()` or `.multipleOf()`" : "";
  return `Add ${describe} to state the rule${published && `, or use a check that is published, such as ${published}`}.`;
}
