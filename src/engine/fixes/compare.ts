/** Compares a tool before and after some edits, and attributes each fixed or new finding to an edit. */
import { identityOf, kindOf } from "../findings/identity.ts";
import { compareHarm, isAtLeastAsBad } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { valueAt } from "../json/pointer.ts";
import { isObject } from "../json/value.ts";
import { type Assessment, findingKey } from "./assessment.ts";
import { ancestorsOf, type Edit } from "./edits.ts";
import { fixTarget } from "./target.ts";
import type { Fix } from "./types.ts";

export interface EditResult {
  /** The edit's findings that are gone. A finding that only moved does not count. */
  fixed: Finding[];
  /** The worst finding that the edit introduces. */
  regression: Finding | undefined;
  /** True if no single edit caused the regression, as when a schema exceeds a size limit. Fewer edits may work. */
  isShared: boolean;
}

type Locate = (finding: Finding) => Edit | undefined;

export function compareEdits(
  edits: Edit[],
  target: Fix["target"],
  before: Assessment,
  after: Assessment,
): EditResult[] {
  const byPointer = new Map(edits.map((edit) => [edit.pointer, edit]));
  const locate: Locate = ({ pointer, schema }) => {
    if (target !== "tool" && schema !== target) return undefined;
    return byPointer.get([pointer, ...ancestorsOf(pointer)].find((each) => byPointer.has(each)) ?? "");
  };
  const remaining = new Set(after.all.map(findingKey));
  const localKind = (finding: Finding): string =>
    `${locate(finding)?.pointer} ${kindOf(finding)}${finding.cause}`;
  const [had, has] = [countBy(before.all, localKind), countBy(after.all, localKind)];
  const isFixed = (finding: Finding): boolean =>
    !remaining.has(findingKey(finding)) &&
    (has.get(localKind(finding)) ?? 0) < (had.get(localKind(finding)) ?? 0);

  const regressions = new Map<Edit | undefined, Finding>();
  for (const regression of regressionsOf(before, after, target, locate).sort(compareHarm).reverse())
    regressions.set(locate(regression), regression);
  const shared = regressions.get(undefined);
  return edits.map((edit) => {
    const own = regressions.get(edit);
    const regression = own && shared && !isAtLeastAsBad(own, shared) ? shared : (own ?? shared);
    return {
      fixed: edit.findings.filter(isFixed),
      regression,
      isShared: regression !== undefined && regression === shared,
    };
  });
}

function regressionsOf(
  before: Assessment,
  after: Assessment,
  target: Fix["target"],
  locate: Locate,
): Finding[] {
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

  const isRegression = (finding: Finding): boolean => {
    const old = worstBefore.get(identityOf(finding));
    if ((old && isAtLeastAsBad(old, finding)) || !before.couldDetect(finding)) return false;
    const edit = locate(finding);
    const [then, now] = [had.get(gradedKind(finding)) ?? 0, has.get(gradedKind(finding)) ?? 0];
    if (!edit) return then === 0 || (finding.pointer === "" && now > then);
    // A finding in a merged or renamed branch has only moved.
    if ((hasHere.get(localKind(finding)) ?? 0) <= (hadHere.get(localKind(finding)) ?? 0)) return false;
    // Replacing one finding with another at the same location could loop forever. The findings of an inlined `$ref`'s
    // target are not new.
    const node = valueAt(root, edit.pointer);
    if (finding.pointer === edit.pointer && !(isObject(node) && "$ref" in node)) return true;
    if (finding.severity === "error") return now > then;
    // Deeper down, a client may now see part of a subschema that it did not see at all. That is not a regression.
    return then === 0 && !edit.findings.some(({ client }) => client !== null && client === finding.client);
  };
  // When a client truncates the schema further, the whole tool is affected, so it counts as at least a warning.
  const isSize = ({ cause }: Finding): boolean => cause === "large-schema";
  const [cuts, cutsBefore] = [after.all.filter(isSize), before.all.filter(isSize)];
  const newCuts = cuts.filter(
    (cut) => !cutsBefore.some((old) => kindOf(old) === kindOf(cut)) && before.couldDetect(cut),
  );
  return [
    ...after.all.filter(isRegression),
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
