import type { Case, Versions } from "../../case/case.ts";
import { versionOf } from "../../engine/clients/ids.ts";

declare const __VERSIONS__: { wiretype: string; zod: string; sdk: Record<Case["sdk"], string> };

export function runningVersions({ sdk, client }: Pick<Case, "sdk" | "client">): Versions {
  return { ...__VERSIONS__, sdk: __VERSIONS__.sdk[sdk], client: versionOf(client) };
}

const NAMES = { wiretype: "Wiretype", zod: "zod", sdk: "MCP SDK" };

/** A notice that a case was made with other versions than those running. Null if they are the same. */
export function versionNote(made: Versions, state: Case): string | null {
  const running = runningVersions(state);
  const changes = (Object.keys(NAMES) as (keyof typeof NAMES)[])
    .filter((part) => made[part] !== running[part])
    .map((part) => `${NAMES[part]} ${made[part]} (this page runs ${running[part]})`);
  return changes.length > 0 ? `This case was made with ${changes.join(", ")}. Results may differ.` : null;
}
