// By path, since the SDKs do not export their package.json.
import { version as sdk1 } from "../../node_modules/@modelcontextprotocol/sdk/package.json";
import { version as sdk2 } from "../../node_modules/@modelcontextprotocol/server/package.json";
import { version as zod } from "../../node_modules/zod/package.json";
import { version } from "../../package.json";
import type { Versions } from "../case/case.ts";
import type { SdkVersion } from "../engine/hosts/converters/types.ts";
import { note } from "./output.ts";

/** The versions of Wiretype, zod and the SDK in this bundle. The user's project may have others. */
export function runningVersions(sdk: SdkVersion): Versions {
  return { wiretype: version, zod, sdk: sdk === 1 ? sdk1 : sdk2 };
}

export function noteOtherVersions(made: Versions, sdk: SdkVersion): void {
  const running = runningVersions(sdk);
  const changes = (Object.keys(running) as (keyof Versions)[])
    .filter((part) => made[part] !== running[part])
    .map((part) => `${part} ${made[part]} (now ${running[part]})`);
  if (changes.length > 0) note(`This case was made with ${changes.join(", ")}. Results may differ.`);
}
