import { diffSchemas } from "../../diff/index.ts";
import type { ConversionNote, HostedTool } from "../../hosts/converters/types.ts";
import { callsWithExtraKeys } from "../../samples/probes.ts";
import { SchemaMap } from "../../samples/slots.ts";
import { code, sentence } from "../../text.ts";
import { type Inquiry, witnessed } from "../inquiry.ts";
import { ownFinding } from "../rules.ts";
import type { Finding } from "../types.ts";
import { withOthers } from "../wording.ts";
import { brokenCallFindings } from "./broken-calls.ts";
import { differenceFindings, isHarmless } from "./differences.ts";
import { callsAtRisk } from "./suspects.ts";

/** What the converter, zod and the SDK do to a tool. It holds for every client. */
export async function conversionFindings(inquiry: Inquiry): Promise<Finding[]> {
  const { tool, atlas, prepared } = inquiry;
  const { hosted, failure, converter } = prepared;
  if (!hosted) {
    const message = sentence(`${code(converter.id)} cannot convert this tool: ${failure?.message}`);
    const proof = witnessed(await inquiry.run(inquiry.smallestCall));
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
  const emptied = await emptiedRoot(inquiry, hosted);
  if (emptied) return [emptied];

  const published = hosted.published.inputSchema;
  const differences = diffSchemas(tool.inputSchema, published).filter(
    (difference) => !isHarmless(published, difference),
  );
  const calls = [
    ...inquiry.probes,
    ...callsAtRisk(atlas, published, differences),
    // No published schema shows that zod strips keys, so only a call can.
    ...callsWithExtraKeys(atlas.map),
  ];
  const proved = await brokenCallFindings(inquiry, calls);
  return [
    ...proved,
    ...(await differenceFindings(inquiry, differences, proved)),
    ...noteFindings(tool.name, hosted.notes),
  ];
}

async function emptiedRoot(inquiry: Inquiry, { published }: HostedTool): Promise<Finding | undefined> {
  const hasParameters = ({ root }: SchemaMap): boolean => root.shapes.some(({ keys }) => keys.length > 0);
  if (!hasParameters(inquiry.atlas.map) || hasParameters(new SchemaMap(published.inputSchema)))
    return undefined;
  const call = [inquiry.smallestCall, ...inquiry.probes].find((probe) => Object.keys(probe).length > 0);
  return ownFinding("conversion/root-emptied", {
    tool: inquiry.tool.name,
    message:
      "The tool is published as an object with no properties, so the model is told of none of its parameters.",
    ...(call && witnessed(await inquiry.run(call))),
  });
}

function noteFindings(tool: string, notes: ConversionNote[]): Finding[] {
  return [...new Set(notes.map(({ kind }) => kind))].map((kind) => {
    const [first, ...others] = notes.filter((note) => note.kind === kind) as [ConversionNote];
    const message = withOthers(sentence(first.message), others.length);
    return ownFinding("conversion/note", { tool, pointer: first.pointer, message });
  });
}
