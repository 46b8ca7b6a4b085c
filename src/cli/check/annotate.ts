import { isAbsolute } from "node:path";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import type { ReportedFinding } from "../../engine/formats/types.ts";
import type { SourceFlags } from "../options.ts";
import { statsOf } from "../output-files.ts";
import type { Session } from "../session.ts";
import { readText, reportedPath } from "../sources/file.ts";
import type { Source } from "../sources/source.ts";

/** Gives findings their positions, in the catalog's file or the server's code, and permalinks if there is a `base`. */
export async function annotate(
  findings: LocatedFinding[],
  session: Session,
  base?: string,
): Promise<ReportedFinding[]> {
  const { locate, catalog, source } = session;
  const lastIndex = new Map(catalog.tools.map(({ name }, index) => [name, index]));
  const annotated: ReportedFinding[] = [];
  for (const located of findings) {
    const { toolIndex = lastIndex.get(located.tool) ?? -1, position: known, ...finding } = located;
    const member = finding.cause === "long-description" && !finding.pointer ? "description" : undefined;
    const position = locate && (known ?? locate(toolIndex, finding.pointer, finding.schema, member));
    const link = base && (await (await import("../permalink.ts")).findingLink(base, session, located));
    annotated.push({ ...finding, ...(position && { position }), ...(link && { link }) });
  }
  return source.trace?.(annotated) ?? annotated;
}

/** The texts that the findings' positions are in, by path. */
export async function sourceTexts(
  { file, text, hideInCode = (code) => code }: Source,
  findings: ReportedFinding[],
): Promise<Map<string, string>> {
  const texts = new Map(file === undefined ? [] : [[reportedPath(file), text]]);
  for (const path of new Set(findings.flatMap((finding) => finding.file ?? []))) {
    // If a file cannot be read, its findings only have no code frame.
    texts.set(path, hideInCode(await readText(path).catch(() => "")));
  }
  return texts;
}

/** The file to attach a live server's findings to: its script, its configuration, or a manifest. */
export function anchorFile({ command = [], config }: SourceFlags): string | undefined {
  return [...command, ...(config === undefined ? [] : [config]), "package.json", "pyproject.toml", "go.mod"]
    .filter((path) => statsOf(path)?.isFile())
    .map(reportedPath)
    .find((path) => !isAbsolute(path) && !path.startsWith(".."));
}
