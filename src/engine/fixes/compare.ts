/** Compares a tool before and after some edits, and attributes each fixed or new finding to an edit. */

import { memoize, once } from "../cache/memoize.ts";
import type { CauseId } from "../causes/index.ts";
import { type ClientId, clientLabel, descriptorOf } from "../clients/ids.ts";
import { routeOf } from "../clients/load.ts";
import type { VerifiedFix } from "../findings/advice.ts";
import { identityOf, kindOf } from "../findings/identity.ts";
import { compareHarm, isAtLeastAsBad } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { valueAt } from "../json/pointer.ts";
import { isObject, type Json, jsonEqual } from "../json/value.ts";
import { groupBy, uniqueBy } from "../lists.ts";
import { nearestProperty } from "../schema/steps.ts";
import { type Assessment, findingKey, reportedKeys } from "./assessment.ts";
import type { Edit } from "./edits.ts";
import { ancestorsOf, type PatchContext } from "./patch.ts";
import { fixTarget } from "./target.ts";

export interface EditResult {
  edit: Edit;
  /** The edit's findings that are gone. A finding that only moved does not count. */
  fixed: Finding[];
  /** The worst error or warning that the edit introduces. */
  regression: Finding | undefined;
  harmed: ClientId[];
  /** True if no single edit caused the regression, as when a schema exceeds a size limit. Fewer edits may work. */
  isShared: boolean;
}

export interface AppliedFix extends VerifiedFix {
  cause: CauseId;
}

type Locate = (finding: Finding) => Edit | undefined;
type Counter = (finding: Finding) => { had: number; hasMore: boolean; hasFewer: boolean };

export function compareEdits(
  edits: Edit[],
  target: VerifiedFix["target"],
  before: Assessment,
  after: Assessment,
): EditResult[] {
  const byPointer = new Map(edits.map((edit) => [edit.pointer, edit]));
  const locate: Locate = ({ pointer, schema, cause }) => {
    // A size limit is exceeded by all edits together.
    if (cause === "large-schema" || (target !== "tool" && schema !== target)) return undefined;
    return byPointer.get([pointer, ...ancestorsOf(pointer)].find((each) => byPointer.has(each)) ?? "");
  };
  const remaining = new Set(after.all.map(findingKey));
  // A finding that moves keeps the name of its property.
  const localKind = (finding: Finding): string =>
    `${locate(finding)?.pointer} ${nearestProperty(finding.pointer).split("/").at(-1)} ${kindOf(finding)}${finding.cause}`;
  const count = counter([before.all, after.all], localKind);
  const isFixed = (finding: Finding): boolean =>
    !remaining.has(findingKey(finding)) && count(finding).hasFewer;

  const regressions = groupBy(regressionsOf(before, after, target, locate).sort(compareHarm), locate);
  const shared = uniqueBy(regressions.get(undefined) ?? [], ({ client }) => client);
  return edits.map((edit) => {
    const all = [...(regressions.get(edit) ?? []), ...shared].sort(compareHarm);
    const [regression] = all;
    const harmed = [...new Set(all.flatMap(({ client }) => client ?? []))];
    const isShared = regression !== undefined && regression === shared[0];
    return { edit, fixed: edit.findings.filter(isFixed), regression, harmed, isShared };
  });
}

const worstByIdentity = memoize(({ all }: Assessment) => groupBy(all.toSorted(compareHarm), identityOf));

function regressionsOf(
  before: Assessment,
  after: Assessment,
  target: VerifiedFix["target"],
  locate: Locate,
): Finding[] {
  const kindAndSeverity = (finding: Finding): string => kindOf(finding) + finding.severity;
  const count = counter([before.all, after.all], kindAndSeverity);
  const countHere = counter(
    [before.all, after.all],
    (each) => `${locate(each)?.pointer} ${kindAndSeverity(each)}`,
  );
  const root = fixTarget(before.tool, target) ?? {};

  // A client that could not read the schema before may now show a problem in a property that no edit reaches.
  const isUncovered = ({ schema, pointer, cause }: Finding): boolean => {
    const property = cause !== "large-schema" && schema === target && nearestProperty(pointer);
    if (!property) return false;
    const [old, now] = [root, fixTarget(after.tool, target) ?? {}].map((each) => valueAt(each, property));
    return old !== undefined && jsonEqual(old, now) && !JSON.stringify(old).includes('"$ref"');
  };
  const isRegression = (finding: Finding): boolean => {
    if (finding.severity === "info") return false;
    const old = worstByIdentity(before).get(identityOf(finding))?.[0];
    if ((old && isAtLeastAsBad(old, finding)) || !before.couldDetect(finding)) return false;
    const edit = locate(finding);
    const { had, hasMore } = count(finding);
    if (!edit) return hasMore && !isUncovered(finding);
    // A finding in a merged or renamed branch has only moved.
    if (!countHere(finding).hasMore) return false;
    // Replacing one finding with another at the same location could loop forever.
    const node = valueAt(root, edit.pointer);
    if (!(isObject(node) && "$ref" in node)) return finding.pointer === edit.pointer || hasMore;
    // Inlining copies the warnings of a definition, which are not new. One about the schema's size is.
    const isCopy = had > 0 && finding.severity === "warning" && finding.cause !== "large-schema";
    return !isCopy && hasMore;
  };
  return after.all.filter(isRegression);
}

/** Tests whether findings of a kind are now at a new location, and no fewer. A new note is not a problem that moved. */
export function movedBetween(before: Assessment, after: Assessment): (finding: Finding) => boolean {
  const keyOf = (finding: Finding): string => kindOf(finding) + (finding.severity === "info");
  const count = counter([before.reported, after.reported], keyOf);
  const fresh = after.reported.filter((each) => !reportedKeys(before).has(findingKey(each)));
  const moved = new Set(fresh.filter((each) => !count(each).hasFewer).map(keyOf));
  return (finding) => moved.has(keyOf(finding));
}

/** Counts the findings that share a key with one finding, before and after. Most trials never ask, so it is lazy. */
function counter(lists: [Finding[], Finding[]], keyOf: (finding: Finding) => string): Counter {
  const groups = once(() => lists.map((findings) => groupBy(findings, keyOf)));
  return (finding) => {
    const [had = 0, has = 0] = groups().map((byKey) => byKey.get(keyOf(finding))?.length);
    return { had, hasMore: has > had, hasFewer: has < had };
  };
}

/** A finding's message in the name of its client. The name of another of its stages would read as a second client. */
function inClientsName({ client, stage, clause, message }: Finding): string {
  const kind = client && routeOf(client).stages.find(({ id }) => id === stage)?.kind;
  if (!client || !clause || !["agent", "framework"].includes(descriptorOf(client).kind)) return message;
  if (kind === "provider") return `${clientLabel(client)}'s provider ${clause}.`;
  return kind === "sdk" ? `${clientLabel(client)} ${clause}.` : message;
}

export function describeFix(
  id: string,
  { root, target }: PatchContext,
  { edit, regression, harmed, fixed }: EditResult,
): AppliedFix {
  const { title, pointer, effect, explanation, node: after } = edit;
  const { cause } = fixed[0] as Finding;
  const sideEffect = regression
    ? { client: regression.client, message: inClientsName(regression), harmed }
    : null;
  const safety = effect === "keeps" && !sideEffect ? "safe" : "unsafe";
  const before = valueAt(root, pointer) as Json;
  return { id, cause, safety, title, explanation, effect, sideEffect, target, pointer, before, after };
}
