import type { Tool } from "../../catalog/types.ts";
import { diffSchemas } from "../../diff/index.ts";
import type { HostedTool } from "../../hosts/converters/types.ts";
import { DANGLING_REF, POINT, ROOT_UNION } from "../../rules/common-examples.ts";
import { args } from "../../rules/examples.ts";
import { defineRule, ruleKind } from "../../rules/rule.ts";
import { rootPosition, type ValuePosition } from "../../samples/positions.ts";
import { callsAtRisk, callsWithExtraKeys } from "../../samples/probes.ts";
import { code } from "../../text.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { brokenCallFindings } from "./broken-calls.ts";
import { differenceFindings, isHarmless } from "./differences.ts";

const failed = defineRule({
  id: "conversion/failed",
  cause: "conversion-failed",
  harm: "tool-lost",
  title: "The tool cannot be converted",
  advice: "Change the part of the schema that the converter rejects, or use another converter.",
  examples: { ...DANGLING_REF, converter: "faithful" },
});

const rootEmptied = defineRule({
  id: "conversion/root-emptied",
  cause: "root-emptied",
  harm: "call-broken",
  title: "The tool is published with no parameters",
  advice: "Register a plain object: merge the branches into one, or move the union into a property.",
  examples: { ...ROOT_UNION, converter: "zod" },
});

/** The rules that need only the converted tool. The others share the search for broken calls and differences. */
const conversionRules =
  ruleKind<(hosted: HostedTool, source: Tool) => { pointer: string; message: string }[]>();

conversionRules.define({
  id: "conversion/note",
  cause: "converter-choice",
  harm: "none",
  title: "The converter made a choice",
  advice: "Check that the converter's reading is the one that you mean.",
  examples: { ...args({ anyOf: [POINT], unevaluatedProperties: false }, POINT), converter: "faithful" },
  detect: ({ notes }) => notes,
});

/** What the converter, zod and the SDK do to a tool. It holds for every client. */
export async function conversionFindings(tested: ToolUnderTest): Promise<Finding[]> {
  const { tool, positions, prepared } = tested;
  const { hosted, failure, converter } = prepared;
  if (!hosted) {
    const message = `${code(converter.id)} cannot convert this tool: ${failure?.message}`;
    const pointer = failure?.pointer ?? "";
    return [tested.finding(failed, { pointer, message }, await tested.run(tested.smallestCall))];
  }
  // Nothing was converted.
  if (hosted.published === tool) return [];
  const published = hosted.published.inputSchema;
  if (hasParameters(positions.root) && !hasParameters(rootPosition(published))) {
    const call = [tested.smallestCall, ...tested.probes].find((probe) => Object.keys(probe).length > 0);
    const message =
      "The tool is published as an object with no properties, so the model sees none of its parameters.";
    return [tested.finding(rootEmptied, { message }, call && (await tested.run(call)))];
  }

  const differences = diffSchemas(tool.inputSchema, published).filter(
    (difference) => !isHarmless(published, difference),
  );
  const calls = [
    ...tested.probes,
    ...callsAtRisk(positions, published, differences),
    // No published schema shows that zod strips keys, so only a call can.
    ...callsWithExtraKeys(positions.root),
  ];
  const confirmed = await brokenCallFindings(tested, calls);
  const notes = conversionRules.all.flatMap((rule) =>
    rule.detect(hosted, tool).map(({ pointer, message }) => tested.finding(rule, { pointer, message })),
  );
  return [...confirmed, ...(await differenceFindings(tested, differences, confirmed)), ...notes];
}

function hasParameters({ variants }: ValuePosition): boolean {
  return variants.some(({ keys }) => keys.length > 0);
}
