import { smallestValue } from "../../samples/build.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import { nameOf, pointerOf, rootPosition, type ValuePosition } from "../../samples/positions.ts";
import { lowerFirst } from "../../text.ts";
import { ownFinding } from "../rules.ts";
import { skippedParts } from "../skipped.ts";
import { type ToolUnderTest, witnessed } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import { declarationFaults, dialectFaults } from "./declarations.ts";
import { documentedCallFaults } from "./documented-calls.ts";
import type { SourceDetector, SourceFault } from "./fault.ts";
import { oneOfFaults } from "./one-of.ts";
import { referenceFaults } from "./references.ts";
import { unusedDefinitionFindings } from "./unused-definitions.ts";

const DETECTORS: SourceDetector[] = [
  (positions) => skippedParts(positions).map((part) => ({ rule: "analysis/stopped", ...part })),
  referenceFaults,
  oneOfFaults,
  documentedCallFaults,
  dialectFaults,
  declarationFaults,
];

/** The faults of a tool's own schemas, whatever converts them and whoever reads them. */
export async function sourceFindings(tested: ToolUnderTest): Promise<Finding[]> {
  const { tool } = tested;
  const toFinding = ({ rule, pointer, message, severity }: SourceFault, more: Partial<Finding>): Finding =>
    ownFinding(rule, { tool: tool.name, pointer, message, ...(severity && { severity }), ...more });

  const findings: Finding[] = [];
  for (const fault of DETECTORS.flatMap((find) => find(tested.positions, tested.documented))) {
    const result = fault.call && (await tested.run(fault.call));
    findings.push(toFinding(fault, result && result.intendedValid !== true ? witnessed(result) : {}));
  }
  // A problem that breaks calls already says why none could be built.
  if (!findings.some(({ harm }) => harm === "call-broken" || harm === "not-checked"))
    findings.push(...noSample(tested));
  findings.push(...unusedDefinitionFindings(tool));
  if (!tool.outputSchema) return findings;

  const output = new PositionIndex(tool.outputSchema);
  for (const fault of DETECTORS.flatMap((find) => find(output, []))) {
    // No result is ever built, and no client has to guess how to send one.
    if (fault.rule === "analysis/no-sample") continue;
    const severity = fault.rule === "source/untyped-property" ? "info" : fault.severity;
    const message = `In \`outputSchema\`, ${lowerFirst(fault.message)}`;
    const finding = toFinding({ ...fault, severity, message }, { schema: "output" });
    findings.push(finding.harm === "call-broken" ? { ...finding, harm: "result-refused" } : finding);
  }
  return findings;
}

/** A tool that no call was tried on must not look healthy. */
function noSample({ tool, positions, documented }: ToolUnderTest): Finding[] {
  const isStuck = (position: ValuePosition): boolean =>
    smallestValue(position.merged, nameOf(position)) === undefined;
  const root = rootPosition(positions.root);
  if (documented.length > 0 || !isStuck(root)) return [];
  const stuck = positions.all.find((position) => position.path.length === 1 && isStuck(position)) ?? root;
  const message = `No value could be built for ${subject(stuck.path)}, so no call to this tool was tried.`;
  return [ownFinding("analysis/no-sample", { tool: tool.name, pointer: pointerOf(stuck), message })];
}
