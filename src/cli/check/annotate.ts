import { isAbsolute, resolve } from "node:path";
import type { CauseId } from "../../engine/causes/index.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import type { Origin, ReportedFinding } from "../../engine/formats/types.ts";
import type { CommonFlags } from "../options.ts";
import { statsOf } from "../output-files.ts";
import type { Session } from "../session.ts";
import { readText, reportedPath, repositoryRoot } from "../sources/file.ts";
import type { Source } from "../sources/source.ts";

const TOOL_MEMBERS: Partial<Record<CauseId, string>> = {
  "long-description": "description",
  "task-required": "execution",
};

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
    const { pointer, cause, fix } = finding;
    // A finding about a whole tool is shown at the part that has to change.
    const member = pointer ? undefined : TOOL_MEMBERS[cause];
    const schema = !pointer && fix?.target === "output" ? "output" : finding.schema;
    const position = locate && (known ?? locate(toolIndex, pointer, schema, member));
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

/** The files to attach a live server's findings to: its script, configuration or manifest, and its snapshot. */
export function fallbackFiles(flags: CommonFlags): Pick<Origin, "anchorFile" | "snapshotFile"> {
  const { command = [], config, snapshot, against = "" } = flags;
  // In git's `REVISION:PATH`, the path starts at the repository's root, unless it starts with `./`.
  const path = against.slice(against.indexOf(":") + 1);
  const workingCopy = path.startsWith("./") ? path : resolve(repositoryRoot() ?? "", path);
  return {
    anchorFile: firstProjectFile([...command, config, "package.json", "pyproject.toml", "go.mod"]),
    snapshotFile: firstProjectFile([snapshot, against, workingCopy]),
  };
}

function firstProjectFile(paths: (string | undefined)[]): string | undefined {
  return paths
    .flatMap((path) => (path && statsOf(path)?.isFile() ? path : []))
    .map(reportedPath)
    .find((path) => !isAbsolute(path) && !path.startsWith(".."));
}
