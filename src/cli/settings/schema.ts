import { CLIENT_IDS, type ClientId } from "../../engine/clients/ids.ts";
import { CONVERTER_IDS } from "../../engine/hosts/converters/ids.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { LEVELS, type RuleSetting } from "../../engine/report/rule-levels.ts";
import { FAIL_LEVELS, type FailLevel, RULE_PATTERN } from "../check/rule-settings.ts";

export const SETTINGS_FILE = "wiretype.config.json";
export const SETTINGS_VERSION = 1;

export interface Settings {
  source?: string | { command: string[] } | { url: string } | { config: string; server?: string };
  converter?: string;
  inside?: boolean;
  snapshot?: string;
  baseline?: string;
  clients?: (ClientId | "all")[];
  serverName?: string;
  failOn?: FailLevel;
  rules?: Record<string, RuleSetting["level"]>;
  ignore?: (Pick<RuleSetting, "tool" | "pointer"> & { rule: string })[];
}

const text = (description: string): JsonObject => ({ description, type: "string", minLength: 1 });

const closed = (required: string[], properties: JsonObject): JsonObject => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

const nonEmptyList = (description: string, items: JsonObject): JsonObject => ({
  description,
  type: "array",
  items,
  minItems: 1,
});

const RULE = { type: "string", pattern: `^${RULE_PATTERN}$` };

const SOURCES = [
  text("A catalog file."),
  closed(["command"], {
    command: nonEmptyList("A stdio server's command and its arguments.", { type: "string" }),
  }),
  closed(["url"], { url: text("A Streamable HTTP server.") }),
  closed(["config"], { config: text("A client's configuration file."), server: text("A server in it.") }),
];

const IGNORED = closed(["rule"], {
  rule: { description: "A rule, or a family such as `cursor/*`.", ...RULE },
  tool: text("Only in the tool of this name."),
  pointer: {
    description: "Only at or below this JSON Pointer into a tool's schema.",
    type: "string",
    pattern: "^(/|$)",
  },
  reason: text("Why, for those who read this file."),
});

/** The JSON Schema of the settings file. It validates the file, and is shipped for editors to use. */
export const SETTINGS_SCHEMA: JsonObject = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Wiretype's settings",
  description: "Flags override these. Paths are relative to this file's folder.",
  ...closed([], {
    $schema: { type: "string" },
    version: { description: "The format of this file. Without it, 1.", const: SETTINGS_VERSION },
    source: { description: "The tools to work on, when a command is given none.", anyOf: SOURCES },
    converter: {
      ...text("The converter of `source`: a built-in one, or a module's path."),
      examples: CONVERTER_IDS,
    },
    inside: { description: "Checks `source`, a Node server, with its own zod schemas.", type: "boolean" },
    snapshot: text("The committed snapshot, which `check --against REVISION` reads from git."),
    baseline: text("`check` reports only the findings that are not in this file."),
    clients: nonEmptyList("The clients to work for, each as `ID` or `ID@VERSION`.", {
      type: "string",
      examples: ["all", ...CLIENT_IDS],
    }),
    serverName: text("The name that clients put before tool names."),
    failOn: { description: "`check` exits with 1 at this severity or above.", enum: [...FAIL_LEVELS] },
    rules: {
      description: "A level for a rule, or for a family such as `cursor/*`. The last match wins.",
      type: "object",
      propertyNames: RULE,
      additionalProperties: { enum: [...LEVELS] },
    },
    ignore: { description: "Silences a rule for one tool or one location.", type: "array", items: IGNORED },
  }),
};
