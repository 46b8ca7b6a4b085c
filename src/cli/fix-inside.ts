/** `fix --inside`: prints the edits to a server's zod as a diff, or makes them and checks the server again. */
import { writeFileSync } from "node:fs";
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import MagicString from "magic-string";
import type { SourceEdit } from "../engine/findings/advice.ts";
import { identityOf, matchFindings } from "../engine/findings/identity.ts";
import { compareHarm } from "../engine/findings/order.ts";
import type { Finding } from "../engine/findings/types.ts";
import { isUnchecked } from "../engine/findings/unchecked.ts";
import { inertLines } from "../engine/formats/plain-text.ts";
import { subjectOf } from "../engine/formats/summary.ts";
import { groupBy, uniqueBy } from "../engine/lists.ts";
import { fixKey } from "../engine/report/advice.ts";
import { check } from "../engine/run/check.ts";
import { chosenClients } from "./input.ts";
import type { FixFlags } from "./options.ts";
import { InputError, note, print } from "./output.ts";
import { replaceFile } from "./replace-file.ts";
import { type Session, withEngine } from "./session.ts";
import { tryReadFile } from "./sources/file.ts";
import { onInterrupt } from "./sources/server-process.ts";

/** `followed` names the tools whose zod was seen. */
type Checked = Session & { findings: Finding[]; followed: string[] };

const TRIED = "The restarted server no longer has what they fix. No handler or type checker ran.";
const NOT_TRIED = "Not tried, and no file changed. `--write` keeps them only if they work on a restart.";
const STALE = "If the command runs a build, it is stale: run the source, or build in the command.";

export async function fixInside(argument: string | undefined, flags: FixFlags): Promise<void> {
  const { cause, write, unsafeFixes } = flags;
  const checkServer = () => withEngine(argument, flags, checked, { failsWholeList: false });
  const checked = async (session: Session): Promise<Checked> => {
    const { source, engine, task } = session;
    if (!source.trace) throw new InputError("`fix --inside` needs to see the server's zod.");
    const { findings } = await check(engine, { ...task, clients: chosenClients(session, flags.client) });
    const followed = (await source.locatedTools?.())?.map(({ name }) => name) ?? [];
    return { ...session, findings: await source.trace(findings), followed };
  };
  const before = await checkServer();
  const isAsked = (each: Finding): boolean => (cause ? each.cause === cause : each.severity !== "info");
  const isFixable = ({ sourceEdit }: Finding) => sourceEdit && (sourceEdit.isSafe || unsafeFixes);
  const fixed = before.findings.filter(isAsked).filter(isFixable);
  const edits = uniqueBy(fixed, fixKey).flatMap(({ sourceEdit }) => sourceEdit ?? []);
  const changes = [...groupBy(edits, ({ file }) => file).values()].map(changeOf);
  let after = before;
  if (!write) printDiff(changes.map(diffOf).join(""), before);
  else if (edits[0])
    await tryChanges(changes, async () => {
      after = await checkServer();
      verify(fixed, before, after);
    });

  const whyLeft = (finding: Finding): string => {
    if (!finding.sourceEdit) return finding.noSourceEdit ?? "Only you can make this change.";
    return isFixable(finding) ? "Run `fix` again." : "`--unsafe-fixes` does it.";
  };
  for (const each of uniqueBy(fixed, lineOf))
    note(`${write ? "Fixed" : "Would fix"}${each.sourceEdit?.isSafe ? "" : " (unsafe)"} ${lineOf(each)}`);
  for (const each of uniqueBy(newIn(after, before), (each) => subjectOf(each) + each.cause))
    note(`Uncovered ${each.severity} at ${subjectOf(each)}: ${each.message}`);
  // The branches of one union share their advice.
  const keyOf = (each: Finding): string => lineOf(each).replace(/\/(any|one)Of\/\d+: /, ": ");
  const left = after.findings.filter((each) => isAsked(each) && !fixed.includes(each));
  for (const each of uniqueBy(left, keyOf)) note(`Left ${lineOf(each)} ${whyLeft(each)}`);
  if (after !== before && after.findings.some(({ severity }) => severity === "error"))
    note("The server still has errors, which `wiretype check --inside` lists.");
  note(edits.length === 0 ? "No edits." : `Edits: ${edits.length}. ${write ? TRIED : NOT_TRIED}`);
}

const lineOf = (finding: Finding): string => `${subjectOf(finding)}: ${finding.advice}`;

const newIn = (after: Checked, before: Checked): Finding[] =>
  matchFindings(after.findings, before.findings).fresh.filter(({ severity }) => severity !== "info");

function changeOf(edits: [SourceEdit, ...SourceEdit[]]): FileChange {
  const [{ file, text: before }] = edits;
  const after = new MagicString(before);
  for (const each of edits.flatMap((edit) => edit.replacements))
    after.update(each.start, each.end, each.text);
  return { file, before, after: after.toString() };
}

const diffOf = ({ file, before, after }: FileChange): string =>
  formatPatch(structuredPatch(`a/${file}`, `b/${file}`, before, after), FILE_HEADERS_ONLY);

function printDiff(diff: string, { source }: Checked): void {
  const shown = source.hideInCode?.(diff) ?? diff;
  if (shown !== diff) note("warning: A secret is hidden in the diff, so it does not apply. Use `--write`.");
  print(process.stdout.isTTY ? inertLines(shown.replaceAll("\r\n", "\n")) : shown);
}

/** Throws unless the findings are gone, and nothing worse has come. */
function verify(fixed: Finding[], before: Checked, after: Checked): void {
  const listed = new Set(after.catalog.tools.map(({ name }) => name));
  // One rule may find another problem at the same location, which needs another edit.
  const keyOf = (finding: Finding): string => identityOf(finding) + finding.zodEdit?.from;
  const remaining = new Set(after.findings.map(keyOf));
  const stayed = fixed.filter((each) => remaining.has(keyOf(each)));
  // An error that fails the list, or every call, hides the lesser problems of its tool.
  // An error that is as bad, at the same location, means that the edit did not work.
  const mayHide = (error: Finding, other: Finding): boolean =>
    error.severity === "error" &&
    error.tool === other.tool &&
    (subjectOf(error) === subjectOf(other) ? compareHarm(error, other) < 0 : compareHarm(error, other) <= 0);
  const added = newIn(after, before).filter(
    (each) => isUnchecked(each) || !fixed.some((error) => mayHide(error, each)),
  );
  const problems = [
    ...before.catalog.tools.flatMap(({ name }) => (listed.has(name) ? [] : `The tool \`${name}\` is gone.`)),
    ...before.followed
      .filter((name) => listed.has(name) && !after.followed.includes(name))
      .map((name) => `The zod of \`${name}\` can no longer be seen, so its edits could not be tried.`),
    ...stayed.map((each) => `The finding at ${subjectOf(each)} stayed. ${STALE}`),
    ...added.map((each) => `New at ${subjectOf(each)}: ${each.message} ${each.advice}`),
  ];
  const hint = uniqueBy(fixed, ({ cause }) => cause).length > 1 ? " `--cause` makes fewer edits." : "";
  if (problems.length > 0) throw new InputError(`No edit was kept.${hint}`, problems);
}

type FileChange = { file: string; before: string; after: string };

const holds = (file: string, text: string) => tryReadFile(file) === text;

/** Writes the changes and calls `verify`. If that does not succeed, the files are restored as the process exits. */
async function tryChanges(changes: FileChange[], verify: () => Promise<void>): Promise<void> {
  const restore = (): void => {
    for (const { file, before, after } of changes) {
      if (holds(file, after)) writeFileSync(file, before);
      note(`\`${file}\` ${holds(file, before) ? "is as it was" : "changed meanwhile, and may hold edits"}.`);
    }
  };
  process.on("exit", restore);
  let writing = Promise.resolve();
  // Let a write finish, or it could land after the file is restored.
  onInterrupt(() => writing);
  for (const { file, before, after } of changes) {
    if (!holds(file, before)) throw new InputError(`\`${file}\` changed while \`fix\` ran.`);
    writing = replaceFile(file, after);
    await writing;
  }
  await verify();
  process.off("exit", restore);
}
