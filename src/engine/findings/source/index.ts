import { Atlas } from "../../samples/atlas.ts";
import { smallestValue } from "../../samples/build.ts";
import { nameOf, type Place, pointerOf, rootPlace } from "../../samples/places.ts";
import { lowerFirst } from "../../text.ts";
import { type Inquiry, witnessed } from "../inquiry.ts";
import { ownFinding } from "../rules.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import { declarationFaults, dialectFaults } from "./declarations.ts";
import { documentedCallFaults } from "./documented-calls.ts";
import type { Fault, SourceRule } from "./fault.ts";
import { oneOfFaults } from "./one-of.ts";
import { referenceFaults } from "./references.ts";

const SOURCE_RULES: SourceRule[] = [
  referenceFaults,
  oneOfFaults,
  documentedCallFaults,
  dialectFaults,
  declarationFaults,
];

/** The faults of a tool's own schemas, whatever converts them and whoever reads them. */
export async function sourceFindings(inquiry: Inquiry): Promise<Finding[]> {
  const { tool } = inquiry;
  const toFinding = ({ rule, pointer, message, severity }: Fault, more: Partial<Finding>): Finding =>
    ownFinding(rule, { tool: tool.name, pointer, message, ...(severity && { severity }), ...more });

  const findings: Finding[] = [];
  for (const fault of SOURCE_RULES.flatMap((find) => find(inquiry.atlas, inquiry.documented))) {
    const result = fault.call && (await inquiry.run(fault.call));
    findings.push(toFinding(fault, result && result.intendedValid !== true ? witnessed(result) : {}));
  }
  if (!findings.some(({ severity }) => severity !== "info")) findings.push(...noSample(inquiry));
  if (!tool.outputSchema) return findings;

  const output = new Atlas(tool.outputSchema);
  for (const fault of SOURCE_RULES.flatMap((find) => find(output, []))) {
    // No result is ever built, and no client has to guess how to send one.
    if (fault.rule === "analysis/no-sample") continue;
    const severity = fault.rule === "source/untyped-property" ? "info" : fault.severity;
    const message = `In \`outputSchema\`, ${lowerFirst(fault.message)}`;
    findings.push(toFinding({ ...fault, severity, message }, { schema: "output" }));
  }
  return findings;
}

/** A tool that no call was tried on must not look healthy. */
function noSample({ tool, atlas, documented }: Inquiry): Finding[] {
  const isStuck = (place: Place): boolean => smallestValue(place.slot, nameOf(place)) === undefined;
  const root = rootPlace(atlas.map);
  if (documented.length > 0 || !isStuck(root)) return [];
  const stuck = atlas.places.find((place) => place.path.length === 1 && isStuck(place)) ?? root;
  const message = `No value could be built for ${subject(stuck.path)}, so no call to this tool was tried.`;
  return [ownFinding("analysis/no-sample", { tool: tool.name, pointer: pointerOf(stuck), message })];
}
