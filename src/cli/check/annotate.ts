import type { Position } from "../../engine/catalog/types.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import type { ReportedFinding } from "../../engine/formats/types.ts";
import type { Input } from "../input.ts";
import { readText, reportedPath } from "../sources/file.ts";
import type { OpenSource } from "../sources/source.ts";

/** Gives findings their positions, if the source is a file, and their permalinks, if there is a `base`. */
export async function annotate(
  findings: LocatedFinding[],
  input: Input,
  base: string | undefined,
): Promise<ReportedFinding[]> {
  const locate = locator(input);
  const annotated: ReportedFinding[] = [];
  for (const indexed of findings) {
    const { toolIndex: _index, position: _position, ...finding } = indexed;
    const position = locate(indexed);
    const link = base && (await (await import("../permalink.ts")).findingLink(base, input, indexed));
    annotated.push({ ...finding, ...(position && { position }), ...(link && { link }) });
  }
  return annotated;
}

function locator({ locate, catalog }: Input): (finding: LocatedFinding) => Position | undefined {
  if (!locate) return () => undefined;
  const lastIndex = new Map(catalog.tools.map(({ name }, index) => [name, index]));
  return ({ tool, toolIndex, pointer, schema, position }) =>
    position ?? locate(toolIndex ?? lastIndex.get(tool) ?? -1, pointer, schema);
}

/** The texts that the findings' positions are in, by path. */
export async function sourceTexts(
  { file, text, hideInCode = (code) => code }: OpenSource,
  findings: ReportedFinding[],
): Promise<Map<string, string>> {
  const texts = new Map(file === undefined ? [] : [[reportedPath(file), text]]);
  for (const path of new Set(findings.flatMap((finding) => finding.file ?? []))) {
    // A file that cannot be read costs only its code frames.
    texts.set(path, hideInCode(await readText(path).catch(() => "")));
  }
  return texts;
}
