import { alignKeys } from "../../engine/diff/align.ts";
import type { ReviewFinding } from "../../engine/findings/review/types.ts";
import { isObject, type Json, toJson } from "../../engine/json/value.ts";
import type { Outcome } from "../../engine/pipeline/types.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { Setup, ToolEntry } from "../../runtime/messages.ts";
import { foreground } from "../compute/workers.ts";
import type { EditorProps } from "../editor/types.ts";
import { printJson } from "../widgets/print-json.ts";
import type { Reviewed } from "./useReview.ts";

/** The text content of a result only repeats its structured content. */
export function exampleOf({ schema, witness }: ReviewFinding): Json {
  return schema === "output" && isObject(witness?.structuredContent) ? witness.structuredContent : witness;
}

/** The text of a row's tool on one side, and its example's outcome there. Both are empty if it is not listed. */
type RowSide = Pick<EditorProps, "value" | "highlight"> & { outcome?: Outcome | null };

export async function compareRow(finding: ReviewFinding, { before, after }: Reviewed): Promise<RowSide[]> {
  const { row, schema, pointer, witness, client } = finding;
  const isNamed = ({ name }: ToolEntry): boolean => name === finding.tool;
  const current = row ? after.catalog.tools[row.index] : after.catalog.tools.find(isNamed);
  const occurrence = after.catalog.tools.filter(isNamed).indexOf(current as ToolEntry);
  const earlier = before.catalog.tools.filter(isNamed).at(occurrence);
  let keyOrder: Json | undefined;

  const show = async (setup: Setup, tool?: ToolEntry, outcome?: Outcome | null): Promise<RowSide> => {
    if (!tool) return { value: "" };
    const { digits, writtenFor: _, ...listed } = fromEntry(tool);
    // Two converters get the same source, and differ in what they publish.
    if (before.setup !== after.setup) {
      const { published, output } = await foreground.request("inspect", { tool, setup, client: "spec" });
      Object.assign(listed, { inputSchema: published, outputSchema: output?.published ?? undefined });
    }
    // A review runs calls on both sides, but not results.
    if (witness && schema === "output") {
      const payload = JSON.stringify(finding.change ? { structuredContent: witness, content: [] } : witness);
      const request = { tool, setup, payload, clients: [client ?? "spec"], blockers: [] };
      const sent = await foreground.request("send", { ...request, kind: "result" });
      if (sent.ok) outcome = sent.value[0]?.outcome;
    }
    keyOrder ??= toJson(listed);
    const { text, ranges } = printJson(alignKeys(keyOrder, toJson(listed)), digits);
    const line = pointer && ranges.get(`/${schema}Schema${pointer}`)?.first;
    return { value: text, highlight: line ? { line } : undefined, outcome };
  };
  // The catalog has only a stub for a tool that fails the server's list.
  const now = finding.rule.startsWith("zod/") && finding.harm === "server-lost" ? undefined : current;
  return [await show(before.setup, earlier, row?.before), await show(after.setup, now, row?.after)];
}
