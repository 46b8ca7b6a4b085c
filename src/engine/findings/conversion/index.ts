import { diffSchemas } from "../../diff/index.ts";
import type { HostedTool } from "../../hosts/converters/types.ts";
import { callsWithExtraKeys } from "../../samples/probes.ts";
import { variantsOf } from "../../samples/variant.ts";
import { type MergedSchema, Merger } from "../../schema/merge/merger.ts";
import { code, sentence } from "../../text.ts";
import { ownFinding } from "../rules.ts";
import { type ToolUnderTest, witnessed } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { brokenCallFindings } from "./broken-calls.ts";
import { differenceFindings, isHarmless } from "./differences.ts";
import { callsAtRisk } from "./suspects.ts";

/** What the converter, zod and the SDK do to a tool. It holds for every client. */
export async function conversionFindings(tested: ToolUnderTest): Promise<Finding[]> {
  const { tool, positions, prepared } = tested;
  const { hosted, failure, converter } = prepared;
  if (!hosted) {
    const message = sentence(`${code(converter.id)} cannot convert this tool: ${failure?.message}`);
    const proof = witnessed(await tested.run(tested.smallestCall));
    return [
      ownFinding("conversion/failed", {
        tool: tool.name,
        pointer: failure?.pointer ?? "",
        message,
        ...proof,
      }),
    ];
  }
  // Nothing was converted.
  if (hosted.published === tool) return [];
  const emptied = await emptiedRoot(tested, hosted);
  if (emptied) return [emptied];

  const published = hosted.published.inputSchema;
  const differences = diffSchemas(tool.inputSchema, published).filter(
    (difference) => !isHarmless(published, difference),
  );
  const calls = [
    ...tested.probes,
    ...callsAtRisk(positions, published, differences),
    // No published schema shows that zod strips keys, so only a call can.
    ...callsWithExtraKeys(positions.root),
  ];
  const proved = await brokenCallFindings(tested, calls);
  return [
    ...proved,
    ...(await differenceFindings(tested, differences, proved)),
    ...hosted.notes.map(({ pointer, message }) =>
      ownFinding("conversion/note", { tool: tool.name, pointer, message: sentence(message) }),
    ),
  ];
}

async function emptiedRoot(tested: ToolUnderTest, { published }: HostedTool): Promise<Finding | undefined> {
  const hasParameters = (root: MergedSchema): boolean => variantsOf(root).some(({ keys }) => keys.length > 0);
  if (!hasParameters(tested.positions.root) || hasParameters(new Merger(published.inputSchema).root))
    return undefined;
  const call = [tested.smallestCall, ...tested.probes].find((probe) => Object.keys(probe).length > 0);
  return ownFinding("conversion/root-emptied", {
    tool: tested.tool.name,
    message:
      "The tool is published as an object with no properties, so the model is told of none of its parameters.",
    ...(call && witnessed(await tested.run(call))),
  });
}
