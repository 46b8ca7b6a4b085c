import { isObject } from "../../json/value.ts";
import { Atlas } from "../../samples/atlas.ts";
import { type Inquiry, witnessed } from "../inquiry.ts";
import { ownFinding } from "../rules.ts";
import type { Finding } from "../types.ts";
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
  if (!tool.outputSchema) return findings;

  const output = new Atlas(tool.outputSchema);
  const { examples } = tool.outputSchema;
  const results = Array.isArray(examples) ? examples.filter(isObject) : [];
  for (const fault of SOURCE_RULES.flatMap((find) => find(output, results))) {
    // Nobody has to guess at a result, and none is built here.
    if (fault.rule === "analysis/too-large") continue;
    const isUntyped = fault.rule === "source/untyped-property";
    const message = isUntyped
      ? fault.message.replace(/, so .*/, ".")
      : fault.message.replace(/\bthe call\b/i, "the result");
    const inOutput = `In \`outputSchema\`, ${message.charAt(0).toLowerCase()}${message.slice(1)}`;
    findings.push(
      toFinding(fault, { schema: "output", message: inOutput, ...(isUntyped && { severity: "info" }) }),
    );
  }
  return findings;
}
