import type { Plugin } from "vite";
import { SETTINGS_SCHEMA } from "../src/cli/settings/schema.ts";

/** Writes the settings file's JSON Schema beside the CLI, where editors can find it. */
export function settingsSchema(): Plugin {
  return {
    name: "settings-schema",
    generateBundle() {
      const source = `${JSON.stringify(SETTINGS_SCHEMA, null, 2)}\n`;
      this.emitFile({ type: "asset", fileName: "wiretype.config.schema.json", source });
    },
  };
}
