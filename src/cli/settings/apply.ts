import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Command } from "commander";
import { ALL_CLIENTS } from "../../engine/clients/ids.ts";
import { CONVERTER_IDS, type ConverterId } from "../../engine/hosts/converters/ids.ts";
import type { RuleSetting } from "../../engine/report/policy.ts";
import { type CommonFlags, SETTINGS_FILE } from "../options.ts";
import { note } from "../output.ts";
import { readText } from "../sources/file.ts";
import { countSources } from "../sources/source.ts";
import type { Settings } from "./schema.ts";

export const hasOption = ({ options }: Command, flag: string): boolean =>
  options.some(({ long }) => long === flag);

/** Fills in, from the settings file, each of a command's flags that was not given. */
export async function applySettings(command: Command): Promise<void> {
  const flags = command.opts<CommonFlags & { rule?: RuleSetting[] }>();
  const path = flags.settings ?? (existsSync(SETTINGS_FILE) && SETTINGS_FILE);
  if (path === false) return;
  const { parseSettings } = await import("./parse.ts");
  const settings = parseSettings(await readText(path), path);
  const { source, converter, inside, snapshot, baseline, failOn } = settings;
  const fromSettings = (file: string): string => (isAbsolute(file) ? file : join(dirname(path), file));
  const fill = (values: object): void => {
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined || command.getOptionValueSource(name) === "cli") continue;
      command.setOptionValueWithSource(name, value, "config");
    }
  };

  if (source !== undefined && countSources(command.processedArgs[0], flags) === 0) {
    if (typeof source === "string") command.processedArgs[0] = fromSettings(source);
    else fill("config" in source ? { ...source, config: fromSettings(source.config) } : source);
    fill({ sourceFrom: path });
    const isModule = converter !== undefined && !CONVERTER_IDS.includes(converter as ConverterId);
    if (isModule && flags.converter === undefined) note(`Using the converter from ${path}: ${converter}`);
    fill({ converter: isModule ? resolve(fromSettings(converter)) : converter });
    // `fix --inside` prints a diff in place of the catalog, so only the flag turns it on.
    const takesInside = command.name() !== "fix" && hasOption(command, "--inside");
    if (takesInside && flags.converter === undefined && flags.sdk === undefined) fill({ inside });
  }
  fill({
    failOn,
    snapshot: snapshot && fromSettings(snapshot),
    // A check's baseline does not cover a review's findings.
    baseline: flags.against === undefined ? baseline && fromSettings(baseline) : undefined,
    defaults: caseDefaults(settings),
  });
  command.setOptionValue("rule", [...ruleSettings(settings), ...(flags.rule ?? [])]);
}

function caseDefaults({ clients, serverName }: Settings): CommonFlags["defaults"] {
  const ids = clients?.flatMap((id) => (id === "all" ? ALL_CLIENTS : id));
  return { ...(ids && { clients: [...new Set(ids)] }), ...(serverName !== undefined && { serverName }) };
}

function ruleSettings({ rules = {}, ignore = [] }: Settings): RuleSetting[] {
  return [
    ...Object.entries(rules).map(([id, level]) => ({ id, level })),
    ...ignore.map(({ rule, tool, pointer }): RuleSetting => ({ id: rule, level: "off", tool, pointer })),
  ];
}
