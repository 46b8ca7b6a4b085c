import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

const STATE = JSON.stringify(fileURLToPath(new URL("private-zod-state.ts", import.meta.url)));

/** For each of zod's files that touches `globalThis`, the replacements for its bundled copy. */
const REWRITES: Record<string, [from: RegExp, to: string][]> = {
  "core.js": [
    [/^\(_a = globalThis\)\.__zod_globalConfig .*$/m, `import { privateConfig } from ${STATE};`],
    [/globalThis\.__zod_globalConfig/g, "privateConfig"],
  ],
  "registries.js": [
    [
      /^\(_a = globalThis\)\.__zod_globalRegistry .*$/m,
      `import { readingHostMetadata } from ${STATE}; import { version } from "./versions.js";`,
    ],
    [/globalThis\.__zod_globalRegistry/g, "readingHostMetadata(registry(), version)"],
  ],
};

/** All copies of zod in a process share one config and one registry. This gives the bundled copy its own. */
export function privateZod(): Plugin {
  return {
    name: "wiretype:private-zod",
    transform(source, id) {
      const file = /\/node_modules\/zod\/v4\/core\/([\w-]+\.js)$/.exec(id)?.[1] ?? "";
      return REWRITES[file]?.reduce((code, [from, to]) => {
        if (code.search(from) < 0) this.error(`zod has changed: its ${file} no longer matches ${from}.`);
        return code.replace(from, () => to);
      }, source);
    },
  };
}
