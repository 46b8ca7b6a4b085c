import type { Tool } from "../catalog/types.ts";
import { CLIENT_IDS } from "../clients/ids.ts";
import { reportOn } from "../findings/analyze-tool.ts";
import { firingFinding } from "../findings/clients.ts";
import { identityOf } from "../findings/identity.ts";
import { ToolUnderTest } from "../findings/tool-under-test.ts";
import type { Finding } from "../findings/types.ts";
import { formatPath, joinPointer } from "../json/pointer.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { PositionIndex } from "../samples/position-index.ts";
import { pointerOf } from "../samples/positions.ts";
import { variantsOf } from "../samples/variant.ts";
import { code } from "../text.ts";
import { FIT, MATCH } from "./fit.ts";
import { keywordSuspects } from "./keyword-suspects.ts";
import { reportedFinding } from "./reported.ts";
import { suspectsAmong } from "./suspects.ts";
import type { Complaint, FailedValue, Suspect } from "./types.ts";

/** What in one tool, on any route, can be behind a complaint. */
export async function suspectsIn(prepared: PreparedTool, complaint: Complaint): Promise<Suspect[]> {
  const { tool } = prepared;
  if (complaint.objections.some(({ by }) => by?.rejectsResult) && complaint.failedValues.length > 0) {
    return rejectedResult(tool, complaint);
  }
  const { findings } = await reportOn(new ToolUnderTest(prepared), CLIENT_IDS);
  const suspects = suspectsAmong([...findings, ...(await unlisted(prepared, findings))], complaint, tool);
  return suspects.length > 0
    ? suspects
    : [...missingResult(tool, complaint), ...keywordSuspects(tool, complaint)];
}

/** A report lists only the first few places of a mild rule, and the message may be about a later one. */
async function unlisted(prepared: PreparedTool, listed: Finding[]): Promise<Finding[]> {
  if (prepared.hosted?.published.inputSchema !== prepared.tool.inputSchema) return [];
  const known = new Set(listed.map(identityOf));
  const findings: Finding[] = [];
  for (const client of CLIENT_IDS) {
    const firings = (await prepared.routedToolFor(client))?.view.firings ?? [];
    for (const firing of firings) {
      const finding = firingFinding(prepared.tool.name, client, firing, { pointer: firing.pointer });
      if (firing.harm !== "none" && !known.has(identityOf(finding))) findings.push(finding);
    }
  }
  return findings;
}

/** No check of a catalog sees what a handler returns, so here the message is the evidence. */
function rejectedResult({ name, outputSchema }: Tool, { objections, failedValues }: Complaint): Suspect[] {
  const by = objections.find((objection) => objection.by?.rejectsResult)?.by;
  if (!outputSchema || !by) return [];
  const positions = new PositionIndex(outputSchema);
  const pointers = failedValues.map((value) => pointerAsking(positions, value));
  const [pointer] = pointers;
  if (pointer === undefined || pointers.includes(undefined)) return [];
  const { path } = failedValues[0] as FailedValue;
  const what = path.length > 0 ? code(formatPath(path)) : "its top level";
  const message = `${by.stage.label} rejects a result of this tool, because ${what} is not as the output schema promises.`;
  const finding = reportedFinding(by, {
    tool: name,
    schema: "output",
    pointer,
    harm: "result-refused",
    message,
  });
  return [{ finding, fit: FIT.exact, match: MATCH.carried }];
}

/** The subschema that asks for what a value failed to be, if the schema has one. */
function pointerAsking(positions: PositionIndex, { path, clause }: FailedValue): string | undefined {
  const [, missing] =
    /requiredproperty["']([^"']+)["']/.exec(clause) ?? /'([^']+)'isarequiredproperty/.exec(clause) ?? [];
  const wanted = missing === undefined ? path : [...path, missing];
  const position = positions.along(wanted);
  if (
    position.path.length < wanted.length ||
    position.merged.sources.some(({ schema }) => typeof schema === "boolean")
  ) {
    return undefined;
  }
  if (!/additionalproperties/i.test(clause)) return pointerOf(position);
  const closed = variantsOf(position.merged)
    .flatMap(({ parts }) => parts)
    .find(({ schema }) => schema.additionalProperties === false);
  return closed && joinPointer(closed.pointer, "additionalProperties");
}

function missingResult({ name, outputSchema }: Tool, { objections, tools }: Complaint): Suspect[] {
  const by = objections.find(({ by, cause }) => by?.rejectsResult && cause === "structured-missing")?.by;
  if (!outputSchema || !by || !tools.includes(name)) return [];
  const message = `${by.stage.label} rejects a result of this tool, which does not hold the \`structuredContent\` that its output schema promises.`;
  const finding = reportedFinding(by, { tool: name, schema: "output", harm: "result-refused", message });
  return [{ finding, fit: FIT.unsaid, match: MATCH.carried }];
}
