/** Compares a tool before and after some edits, and lays each gain and each harm at the edit that brought it. */
import { identityOf, kindOf } from "../findings/identity.ts";
import { compareHarm, isAtLeastAsBad } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { valueAt } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import { type Assessment, faultKey } from "./assessment.ts";
import { ancestorsOf, type Edit } from "./edits.ts";
import { fixTarget } from "./target.ts";
import type { Fix } from "./types.ts";

export interface Verdict {
  /** Those of the edit's findings that are gone. One that has only moved is not. */
  mended: Finding[];
  /** The worst that the edit brings about. */
  harm: Finding | undefined;
  /** Set when the harm lies with no one edit, as when a schema outgrows a budget: fewer edits may do. */
  isShared: boolean;
}

type Locate = (finding: Finding) => Edit | undefined;

export function judge(
  edits: Edit[],
  target: Fix["target"],
  before: Assessment,
  after: Assessment,
): Verdict[] {
  const byPointer = new Map(edits.map((edit) => [edit.pointer, edit]));
  const locate: Locate = ({ pointer, schema }) => {
    if (target !== "tool" && schema !== target) return undefined;
    return byPointer.get([pointer, ...ancestorsOf(pointer)].find((each) => byPointer.has(each)) ?? "");
  };
  const remaining = new Set(after.all.map(faultKey));
  const localKind = (finding: Finding): string =>
    `${locate(finding)?.pointer} ${kindOf(finding)}${finding.cause}`;
  const [had, has] = [countBy(before.all, localKind), countBy(after.all, localKind)];
  const isMended = (finding: Finding): boolean =>
    !remaining.has(faultKey(finding)) &&
    (has.get(localKind(finding)) ?? 0) < (had.get(localKind(finding)) ?? 0);

  const harms = new Map<Edit | undefined, Finding>();
  for (const harm of harmsOf(before, after, target, locate).sort(compareHarm).reverse())
    harms.set(locate(harm), harm);
  const shared = harms.get(undefined);
  return edits.map((edit) => {
    const own = harms.get(edit);
    const harm = own && shared && !isAtLeastAsBad(own, shared) ? shared : (own ?? shared);
    return { mended: edit.findings.filter(isMended), harm, isShared: harm !== undefined && harm === shared };
  });
}

function harmsOf(before: Assessment, after: Assessment, target: Fix["target"], locate: Locate): Finding[] {
  const gradedKind = (finding: Finding): string => kindOf(finding) + finding.severity;
  const [had, has] = [countBy(before.all, gradedKind), countBy(after.all, gradedKind)];
  const localKind = (finding: Finding): string => `${locate(finding)?.pointer} ${gradedKind(finding)}`;
  const [hadHere, hasHere] = [countBy(before.all, localKind), countBy(after.all, localKind)];
  const worstBefore = new Map(
    before.all
      .toSorted(compareHarm)
      .reverse()
      .map((each) => [identityOf(each), each]),
  );
  const root = fixTarget(before.tool, target) ?? {};

  const isHarm = (finding: Finding): boolean => {
    const old = worstBefore.get(identityOf(finding));
    if ((old && isAtLeastAsBad(old, finding)) || !before.couldShow(finding)) return false;
    const edit = locate(finding);
    const [then, now] = [had.get(gradedKind(finding)) ?? 0, has.get(gradedKind(finding)) ?? 0];
    if (!edit) return then === 0 || (finding.pointer === "" && now > then);
    // A fault that a branch brings along as it is merged, or renamed, has only moved.
    if ((hasHere.get(localKind(finding)) ?? 0) <= (hadHere.get(localKind(finding)) ?? 0)) return false;
    // A respelling that trades one fault for another at its own place could be undone for ever. A `$ref` brings
    // along the faults of its target, which are not new.
    const node = valueAt(root, edit.pointer);
    if (finding.pointer === edit.pointer && !(isObject(node) && "$ref" in node)) return true;
    if (finding.severity === "error") return now > then;
    // Further down, what a client could not see before it may now see imperfectly: that is no step back.
    return then === 0 && !edit.findings.some(({ client }) => client !== null && client === finding.client);
  };
  // However little a client makes of it, a schema that is cut down further loses something for the whole tool.
  const isSize = ({ cause }: Finding): boolean => cause === "large-schema";
  const [cuts, cutsBefore] = [after.all.filter(isSize), before.all.filter(isSize)];
  const newCuts = cuts.filter(
    (cut) => !cutsBefore.some((old) => kindOf(old) === kindOf(cut)) && before.couldShow(cut),
  );
  return [
    ...after.all.filter(isHarm),
    ...newCuts.map(
      (cut): Finding => ({ ...cut, pointer: "", severity: cut.severity === "error" ? "error" : "warning" }),
    ),
  ];
}

function countBy(findings: Finding[], keyOf: (finding: Finding) => string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of findings.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
