/** Only the build runs this file, to write the JSON Schema that editors and `parse.ts` validate the settings with. */
import * as z from "zod";
import { CLIENT_IDS, type ClientId } from "../../engine/clients/ids.ts";
import { CONVERTER_IDS } from "../../engine/hosts/converters/ids.ts";
import { LEVELS } from "../../engine/report/policy.ts";
import { FAIL_LEVELS, RULE_PATTERN } from "../check/flags.ts";

const text = (description: string) => z.string().min(1).describe(description);
const rule = z.string().meta({ pattern: `^${RULE_PATTERN}$` });
const pointer = z.string().meta({ pattern: "^(/|$)" });
const command = z.array(z.string()).min(1).describe("A stdio server's command and its arguments.");
const client = z.string().meta({ examples: ["all", ...CLIENT_IDS] });

const source = z.union([
  text("A catalog file."),
  z.strictObject({ command }),
  z.strictObject({ url: text("A Streamable HTTP server.") }),
  z.strictObject({
    config: text("A client's configuration file."),
    server: text("A server in it.").optional(),
  }),
]);

const ignored = z.strictObject({
  rule: rule.describe("A rule, or a family such as `cursor/*`."),
  tool: text("Only in the tool of this name.").optional(),
  pointer: pointer.describe("Only at or below this JSON Pointer into a tool's schema.").optional(),
  reason: text("Why, for those who read this file.").optional(),
});

const members = z.strictObject({
  $schema: z.string(),
  version: z.literal(1).describe("The format of this file. Without it, 1."),
  source: source.describe("The tools to work on, when a command is given none."),
  converter: text("The converter of `source`: a built-in one, or a module's path.").meta({
    examples: CONVERTER_IDS,
  }),
  inside: z.boolean().describe("Checks `source`, a Node server, with its own zod schemas."),
  snapshot: text("The committed snapshot, which `check --against REVISION` reads from git."),
  baseline: text("`check` reports only the findings that are not in this file."),
  clients: z.array(client).min(1).describe("The clients to work for, each as `ID` or `ID@VERSION`."),
  serverName: text("The name that clients put before tool names."),
  failOn: z.enum(FAIL_LEVELS).describe("`check` exits with 1 at this severity or above."),
  rules: z
    .record(rule, z.enum(LEVELS))
    .describe("A level for a rule, or for a family such as `cursor/*`. The last match wins."),
  ignore: z.array(ignored).describe("Silences a rule for one tool or one location."),
});

export const SETTINGS = members.partial().meta({
  title: "Wiretype's settings",
  description: "Flags override these. Paths are relative to this file's folder.",
});

/** `parse.ts` checks the clients' ids, since a schema cannot list every version. */
export type Settings = Omit<z.infer<typeof SETTINGS>, "clients"> & { clients?: (ClientId | "all")[] };
