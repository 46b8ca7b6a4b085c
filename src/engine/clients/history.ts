/** How a product's rules differ between its versions. */

import type { Rule } from "../rules/rule.ts";
import { compareVersions, holdsIn, type VersionRange } from "../rules/versions.ts";
import { bareId, type ClientId, clientLabel, pin, pinnedVersion, productOf, versionOf } from "./ids.ts";
import { RELEASES, releasesOf } from "./releases.ts";

/** How long users are taken to keep a version after a newer one is released. */
const RECENT_MONTHS = 6;

/** True for a listed version that was released in the six months before the newest. Today's date plays no part. */
export function isRecent(product: string, release: string): boolean {
  const dates = RELEASES[product] ?? {};
  const start = new Date(Object.values(dates).at(-1) as string);
  start.setUTCMonth(start.getUTCMonth() - RECENT_MONTHS);
  return new Date(dates[release] as string) >= start;
}

/** The last listed version before each change to a rule. */
export function releasesBefore(product: string, { added, removed, changed = [] }: VersionRange): string[] {
  const before = (change = ""): string | undefined =>
    releasesOf(product).findLast((release) => compareVersions(release, change) < 0);
  return [added, ...changed, removed].flatMap((change) => before(change) ?? []);
}

/** What to tell a user who chose a version that came out after the last recording. Undefined for any other id. */
export function unrecordedNote(id: ClientId): string | undefined {
  const [pinned, newest] = [pinnedVersion(id), versionOf(bareId(id))];
  if (!pinned || !newest || compareVersions(pinned, newest) <= 0) return undefined;
  return `${clientLabel(id)} was not recorded. It is simulated as ${newest}, the newest version that was.`;
}

/** The client in the newest version that has the rule. */
export function newestClientWith(id: ClientId, { versions = {} }: Pick<Rule, "versions">): ClientId {
  const releases = releasesOf(productOf(id));
  const last = releases.findLast((release) => holdsIn(versions, release));
  return last && last !== releases.at(-1) ? pin(id, last) : id;
}

/** Such as "up to 2.1.245" or "2.1.274 to 2.1.327". With neither, it is empty. */
export function describeSpan(first: string | undefined, last: string | undefined): string {
  // "≤2.1.190" says only that nobody knows when it began.
  const from = first?.startsWith("≤") ? undefined : first;
  if (from && last) return `${from} to ${last}`;
  return last ? `up to ${last}` : from ? `from ${from}` : "";
}

/** A rule's versions in words. Empty if it is the same in every modelled version. */
export function describeRange(product: string, { added, removed, changed }: VersionRange = {}): string {
  const [last] = releasesBefore(product, { removed });
  if (removed === "unknown") return "only in older versions";
  if (removed && !last) return removed.startsWith("≤") ? `gone by ${removed.slice(1)}` : `before ${removed}`;
  return [describeSpan(added, last), changed && `changed in ${changed.join(" and ")}`]
    .filter(Boolean)
    .join(", ");
}
