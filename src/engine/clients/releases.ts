/**
 * The products whose versions can be chosen, with release dates, oldest first. Each has its oldest and its newest
 * recorded version, and the last version before each change. Keep the oldest: stored links name versions.
 */
export const RELEASES: Record<string, Record<string, string>> = {
  "Claude Code": {
    "2.1.190": "2026-06-24",
    "2.1.245": "2026-08-25",
    "2.1.273": "2026-09-15",
    "2.1.278": "2026-09-19",
    "2.1.291": "2026-10-06",
    "2.1.295": "2026-10-08",
    "2.1.299": "2026-10-14",
    "2.1.303": "2026-10-18",
    "2.1.327": "2026-11-17",
    "2.1.348": "2026-12-15",
    "2.1.358": "2026-12-24",
  },
};

/** The listed versions of a product, oldest first. Empty if only one version of it is modelled. */
export function releasesOf(product: string): string[] {
  return Object.keys(RELEASES[product] ?? {});
}
