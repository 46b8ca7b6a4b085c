import type { Plugin } from "vite";
import { toJSONSchema } from "zod";
import { SETTINGS } from "../src/cli/settings/schema.ts";

/** Writes the settings file's JSON Schema beside the CLI, where the CLI and editors find it. */
export function settingsSchema(): Plugin {
  return {
    name: "settings-schema",
    generateBundle() {
      const schema = toJSONSchema(SETTINGS, {
        target: "draft-7",
        // With a `type` too, one wrong value would get two messages.
        override({ jsonSchema }) {
          if ("enum" in jsonSchema || "const" in jsonSchema) delete jsonSchema.type;
        },
      });
      const source = `${JSON.stringify(schema, null, 2)}\n`;
      this.emitFile({ type: "asset", fileName: "wiretype.config.schema.json", source });
    },
  };
}
