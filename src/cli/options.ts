import { Command, InvalidArgumentError, Option } from "commander";
import type { Case } from "../case/case.ts";
import type { CauseId } from "../engine/causes/index.ts";
import { ALL_CLIENTS, type ClientId, clientIdProblem, DEFAULT_CLIENTS } from "../engine/clients/ids.ts";
import { CONVERTER_IDS } from "../engine/hosts/converters/ids.ts";
import type { SdkVersion } from "../engine/hosts/converters/types.ts";

export interface SourceFlags {
  url?: string;
  header?: string[];
  config?: string;
  server?: string;
  timeout: number;
  /** What follows `--`. */
  command?: string[];
  /** The path of the settings file, if the source came from there and not from the command line. */
  sourceFrom?: string;
}

/** The flags of every command. Those that a link can supply have no default here. */
export interface CommonFlags extends SourceFlags {
  converter?: string;
  sdk?: SdkVersion;
  danglingRefs?: Case["danglingRefs"];
  oneOf?: Case["oneOf"];
  serverName?: string;
  settings?: string | false;
  against?: string;
  inside?: boolean;
  /** The path of the committed snapshot. It comes from the settings file, and has no flag. */
  snapshot?: string;
  /** Defaults from the settings file. Values from a link or a client's configuration override them. */
  defaults?: Partial<Case>;
}

export interface EngineFlags extends CommonFlags {
  toolTimeout: number;
  runLinkCode?: boolean;
}

export interface FixFlags extends EngineFlags {
  client?: ClientId[];
  cause?: CauseId;
  output?: string;
  unsafeFixes?: boolean;
  verbose?: boolean;
  write?: boolean;
}

export interface CallFlags {
  tool?: string;
  args?: string;
  client?: ClientId;
}

export const HOST = "127.0.0.1";
export const DEFAULT_PORT = 7357;
export const DEFAULT_BASE = `http://${HOST}:${DEFAULT_PORT}/`;
export const SETTINGS_FILE = "wiretype.config.json";
export const DEFAULT_TOOL_TIMEOUT_SECONDS = 10;
const MAX_SECONDS = 86_400;

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function seconds(value: string): number {
  if (Number(value) > 0 && Number(value) <= MAX_SECONDS) return Number(value);
  throw new InvalidArgumentError(`Give a number of seconds above 0 and up to ${MAX_SECONDS}.`);
}

function sdkVersion(value: string): SdkVersion {
  if (value === "1" || value === "2") return Number(value) as SdkVersion;
  throw new InvalidArgumentError("Choose 1 or 2.");
}

export function clientId(value: string): ClientId {
  const problem = clientIdProblem(value);
  if (problem) throw new InvalidArgumentError(problem);
  return value as ClientId;
}

export function baseUrl(value: string): string {
  if (URL.canParse(value) && /^https?:\/\//i.test(value)) return new URL(value).href.replace(/#.*/, "");
  throw new InvalidArgumentError("Give the playground's address, starting with http:// or https://.");
}

export function examplesHelp(lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

function oneClient(value: string, earlier?: ClientId): ClientId {
  if (earlier === undefined) return clientId(value);
  throw new InvalidArgumentError("This command takes one client.");
}

const CLIENT_GROUPS = new Map(Object.entries({ all: ALL_CLIENTS, default: DEFAULT_CLIENTS }));
const CLIENT_FORMS = "ID or ID@VERSION, as `wiretype clients` lists them";

function addClients(value: string, earlier: ClientId[] = []): ClientId[] {
  return [...earlier, ...value.split(",").flatMap((id) => CLIENT_GROUPS.get(id) ?? clientId(id))];
}

/** A command of Wiretype, with a method for each option that several commands have. */
export class Subcommand extends Command {
  examples(...lines: string[]): this {
    return this.addHelpText("after", examplesHelp(lines));
  }

  choiceOption(flags: string, description: string, choices: readonly string[], fallback?: string): this {
    return this.addOption(new Option(flags, description).choices(choices).default(fallback));
  }

  formatOption(description: string, formats: readonly string[] = ["text", "json"]): this {
    return this.choiceOption("--format <format>", description, formats, "text");
  }

  baseOption(opened: string): this {
    const option = new Option("--base <url>", `the playground that opens ${opened}`);
    return this.addOption(option.argParser(baseUrl).default(DEFAULT_BASE, DEFAULT_BASE));
  }

  clientOption(description: string): this {
    return this.option("--client <id>", `${description}. ${CLIENT_FORMS}`, oneClient);
  }

  clientsOption(): this {
    const description =
      "`all`, `default`, or a client to work for in place of the default ones; repeat it for more";
    return this.option("--client <id>", `${description}. ${CLIENT_FORMS}`, addClients);
  }

  insideOption(action = "check"): this {
    const description = `${action} a Node server with its own zod schemas and SDK; no handler runs`;
    return this.addOption(
      new Option("--inside", description).conflicts(["url", "converter", "sdk", "output"]),
    );
  }

  againstOption(conflicts: string[] = []): this {
    const description = "review what changed since this earlier catalog, git revision or REVISION:PATH";
    return this.addOption(new Option("--against <source>", description).conflicts(conflicts));
  }

  sourceOptions(): this {
    return this.argument("[source]", "a catalog file, a case file, a permalink, or - for standard input")
      .usage("[options] [source | -- command...]")
      .option("--settings <file>", `take what no flag gives from this file (default: ${SETTINGS_FILE})`)
      .option("--no-settings", "read no settings file")
      .optionsGroup("Live servers (or put a stdio server's command after --):")
      .option("--url <url>", "list a Streamable HTTP server")
      .option("--header <header>", "send 'Name: value' to it; repeat it for more", collect)
      .option("--config <file>", "list a server of an mcpServers or VS Code file")
      .option("--server <name>", "which server of that file")
      .option("--timeout <seconds>", "how long listing may take", seconds, 30);
  }

  commonOptions(): this {
    return this.sourceOptions()
      .optionsGroup("Conversion:")
      .option(
        "--converter <id>",
        `${CONVERTER_IDS.join(", ")}, or the path of your own module (default: none)`,
      )
      .option("--sdk <version>", "the MCP SDK that publishes the tools: 1 or 2 (default: 1)", sdkVersion)
      .choiceOption("--dangling-refs <mode>", "what a $ref with no target accepts", ["error", "any"])
      .choiceOption("--one-of <mode>", "whether oneOf needs exactly one match", ["exact", "any"])
      .option("--server-name <name>", "the name that clients put before tool names (default: server)");
  }

  engineOptions(): this {
    return this.commonOptions()
      .option("--tool-timeout <seconds>", "how long one tool may take", seconds, DEFAULT_TOOL_TIMEOUT_SECONDS)
      .option("--run-link-code", "run the converter code in a link; it is not sandboxed");
  }
}
