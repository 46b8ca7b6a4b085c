import type { Case, Versions } from "../../case/case.ts";
import { versionOf } from "../../engine/clients/ids.ts";

declare const __VERSIONS__: { wiretype: string; zod: string; sdk: Record<Case["sdk"], string> };

export function runningVersions({ sdk, client }: Pick<Case, "sdk" | "client">): Versions {
  return { ...__VERSIONS__, sdk: __VERSIONS__.sdk[sdk], client: versionOf(client) };
}
