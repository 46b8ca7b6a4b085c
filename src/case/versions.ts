// By path, since the SDKs do not export their package.json.
import { version as sdk1 } from "../../node_modules/@modelcontextprotocol/sdk/package.json";
import { version as sdk2 } from "../../node_modules/@modelcontextprotocol/server/package.json";
import { version as zod } from "../../node_modules/zod/package.json";
import { version } from "../../package.json";
import { versionOf } from "../engine/clients/ids.ts";
import type { Case, Versions } from "./case.ts";

/** The versions of Wiretype, zod and the SDK in this bundle. The user's project may have others. */
export function runningVersions({ sdk, client }: Pick<Case, "sdk" | "client">): Versions {
  return { wiretype: version, zod, sdk: sdk === 1 ? sdk1 : sdk2, client: versionOf(client) };
}
