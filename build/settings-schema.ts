import type { Plugin } from "vite";
import { toJSONSchema } from "zod";
import { SETTINGS } from "../src/cli/settings/schema.ts";

/** Writes the settings file's JSON Schema beside the CLI, where the CLI and editors find it. */
export function settingsSchema(): Plugin {
  return {
    name: "settings-schema",
    generateBundle() {
      const source = `${JSON.stringify(toJSONSchema(SETTINGS, { target: "draft-7" }), null, 2)}\n`;
      this.emitFile({ type: "asset", fileName: "wiretype.config.schema.json", source });
    },
  };
}
