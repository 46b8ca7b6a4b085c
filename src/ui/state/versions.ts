import type { Case, Versions } from "../../case/case.ts";

declare const __VERSIONS__: { wiretype: string; zod: string; sdk: Record<Case["sdk"], string> };

export function runningVersions(sdk: Case["sdk"]): Versions {
  return { ...__VERSIONS__, sdk: __VERSIONS__.sdk[sdk] };
}

const NAMES: Record<keyof Versions, string> = { wiretype: "Wiretype", zod: "zod", sdk: "MCP SDK" };

/** A notice that a case was made with other versions than those running. Null if they are the same. */
export function versionNote(made: Versions, sdk: Case["sdk"]): string | null {
  const running = runningVersions(sdk);
  const changes = (Object.keys(NAMES) as (keyof Versions)[])
    .filter((part) => made[part] !== running[part])
    .map((part) => `${NAMES[part]} ${made[part]} (this page runs ${running[part]})`);
  return changes.length > 0 ? `This case was made with ${changes.join(", ")}. Results may differ.` : null;
}
