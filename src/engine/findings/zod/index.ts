import { partAt } from "../../hosts/observed/part-at.ts";
import type { ToolInside } from "../../hosts/observed/types.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { withZodAdvice } from "./advice.ts";
import { Inspection, zodRules } from "./inspection.ts";
import { droppedOutput, emptiedRoot, listFailures, oldSdkFindings } from "./unpublished.ts";
// These define the rules in `zodRules`.
import "./lost-values.ts";
import "./hidden-rules.ts";

/** A transform may undo a client's change to its value, so a predicted break there needs an example call. */
function mayBeUndone(finding: Finding, inside: ToolInside): boolean {
  const isPredicted = finding.step === "client" && finding.harm === "call-broken" && !finding.witness;
  return isPredicted && partAt(inside, finding)?.isTransformed === true;
}

/** Adds the findings that need the server's own zod schemas to `published`, and rewrites advice in zod terms. */
export async function zodFindings(
  tested: ToolUnderTest,
  inside: ToolInside,
  published: Finding[],
): Promise<Finding[]> {
  const inspection = new Inspection(tested, inside);
  const advised = (findings: Finding[]): Finding[] => findings.map((each) => withZodAdvice(each, inside));
  // With these problems the published schema is meaningless, so nothing else is reported.
  const fatal = [oldSdkFindings(inspection), listFailures(inspection)].find((some) => some.length > 0);
  if (fatal) return advised(fatal);

  const findings = [...(await emptiedRoot(inspection)), ...droppedOutput(inspection)];
  const unpublished = findings.map(({ schema }) => schema);
  for (const part of inside.parts) {
    if (unpublished.includes(part.schema)) continue;
    for (const { detect } of zodRules.all) {
      const finding = await detect(inspection, part);
      if (finding) findings.push(finding);
    }
  }
  return advised([...published.filter((finding) => !mayBeUndone(finding, inside)), ...findings]);
}
