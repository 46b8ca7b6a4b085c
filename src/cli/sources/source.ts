import { basename } from "node:path";
import { type Case, isStoredCase, omittedNote, type VersionedCase, versionNote } from "../../case/case.ts";
import type { ReportedFinding } from "../../engine/formats/types.ts";
import { SECRETS_NOTICE } from "../../live/error.ts";
import type { LiveList } from "../../live/list-tools.ts";
import type { AskConverter } from "../../runtime/remote-converter.ts";
import { InputError, note } from "../output.ts";
import { runningVersions } from "../versions.ts";
import type { LiveServer } from "./config.ts";
import { readText } from "./file.ts";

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

/** The text of a catalog, and where it came from. */
export interface Source {
  text: string;
  /** Appears in reports and links, so it must not contain a secret. */
  name: string;
  /** Set when positions in `text` are positions in a file. */
  file?: string;
  /** Set when a running server listed `text`. */
  isLive?: true;
  /** Defaults for the flags, from a link, a case file or a client's configuration. */
  defaults: Partial<Case>;
}

/** A source that may keep running while a command works on it. */
export interface OpenSource extends Source {
  /** With `--inside`: the running server publishes the tools and validates calls, instead of `--converter`. */
  convert?: AskConverter;
  /** Adds details to each finding, such as its line in the server's code. */
  trace?(findings: ReportedFinding[]): Promise<ReportedFinding[]>;
  /** Hides the server's secrets in a file of its code, before a report quotes it. */
  hideInCode?(code: string): string;
  close?(): Promise<void>;
}

export function hasSource(argument: string | undefined, flags: SourceFlags): boolean {
  return givenSources(argument, flags) > 0;
}

function givenSources(argument: string | undefined, { url, config, command }: SourceFlags): number {
  return [argument, url, config, command].filter((source) => source !== undefined).length;
}

export function checkSourceFlags(argument: string | undefined, flags: SourceFlags): void {
  if (givenSources(argument, flags) !== 1) {
    throw new InputError(
      "Give one source: a file, a link, `-`, `--url URL`, `--config FILE` or `-- COMMAND`.",
    );
  }
  if (flags.server !== undefined && flags.config === undefined)
    throw new InputError("`--server` needs `--config FILE`.");
  if (flags.header && flags.url === undefined && flags.config === undefined)
    throw new InputError("`--header` needs `--url URL`.");
}

export async function openSource(argument: string | undefined, flags: SourceFlags): Promise<Source> {
  checkSourceFlags(argument, flags);
  if (argument !== undefined) return openSaved(argument);
  const { server, name, defaults } = await chosenServer(flags);
  return liveSource(await listServer(server, flags), name, defaults);
}

type ChosenServer = Omit<Source, "text"> & { server: LiveServer };

/** The live server that the flags name, with the name and defaults of its source. */
export async function chosenServer(flags: SourceFlags): Promise<ChosenServer> {
  const chosen = await serverFromFlags(flags);
  const { server } = chosen;
  // The user did not type this command, and it is not sandboxed.
  if (flags.sourceFrom !== undefined && "command" in server) {
    const secrets = (await import("./server-secrets.ts")).secretsOf(server);
    note(
      `Starting the server from ${flags.sourceFrom}: ${secrets.hide([server.command, ...server.args].join(" "))}`,
    );
  }
  return chosen;
}

async function serverFromFlags(flags: SourceFlags): Promise<ChosenServer> {
  if (flags.config !== undefined) {
    const { configuredServer } = await import("./config.ts");
    const { name, server } = await configuredServer(flags.config, flags.server);
    return { server, name, defaults: { serverName: name } };
  }
  if (flags.url !== undefined) {
    const name = URL.parse(flags.url)?.host ?? "";
    return { server: { url: flags.url, headers: {} }, name, defaults: {} };
  }
  const [command, ...args] = flags.command ?? [];
  if (!command) throw new InputError("Give the server's command after `--`.");
  return { server: { command, args }, name: `stdio server (${basename(command)})`, defaults: {} };
}

/** A server is named as in the user's configuration, or else as it names itself, or else by `fallback`. */
export function liveSource(list: LiveList, fallback: string, defaults: Partial<Case>): Source {
  const { text, hadSecrets } = list;
  if (hadSecrets) note(`warning: ${SECRETS_NOTICE}`);
  const name = defaults.serverName ?? list.name ?? fallback;
  return { text, name, isLive: true, defaults };
}

async function listServer(server: LiveServer, { header = [], timeout }: SourceFlags): Promise<LiveList> {
  const timeoutMs = timeout * 1000;
  if ("command" in server) return (await import("./stdio.ts")).listStdioServer(server, timeoutMs);
  const headers = { ...server.headers, ...Object.fromEntries(header.map(parseHeader)) };
  return (await import("../../live/http.ts")).listHttpServer(server.url, headers, { timeoutMs });
}

function parseHeader(header: string): [string, string] {
  const [, name, value = ""] = /^\s*([\w-]+)\s*[:=](.*)$/s.exec(header) ?? [];
  if (!name) throw new InputError("A header is written as `--header 'Name: value'`.");
  return [name, value.trim()];
}

export function isLink(text: string): boolean {
  return /^(?:(?:https?|file):\/\/\S*?)?#v\d|^v\d+\.[\w-]{60}/.test(text);
}

/** Opens a source that is not a server: a link, or a file or stdin that holds a catalog, a case or a link. */
export async function openSaved(argument: string): Promise<Source> {
  if (isLink(argument)) return openLink(argument);
  if (/^https?:\/\//.test(argument)) {
    throw new InputError(
      "This address is not a Wiretype link, as it has no `#v1.` part; to list a server, use `--url URL`.",
    );
  }
  const text = await readText(argument);
  if (isLink(text)) return openLink(text);
  if (isStoredCase(text)) return fromCase((await import("../../case/stored.ts")).restoreCase(text));
  if (argument === "-") return { text, name: "standard input", defaults: {} };
  return { text, name: basename(argument), file: argument, defaults: {} };
}

async function openLink(link: string): Promise<Source> {
  const { decodeCase } = await import("../../case/codec.ts");
  return fromCase(await decodeCase(link));
}

async function fromCase({ state, versions }: VersionedCase): Promise<Source> {
  const message = versionNote(versions, runningVersions(state));
  if (message) note(message);
  if (state.omittedTools > 0) note(omittedNote(state.omittedTools));
  const client = await (await import("../../case/sender-client.ts")).senderClient({ state, versions });
  if (client !== state.client)
    note(
      `This case was made for an older client, so it uses ${client}. \`--client ${state.client}\` is the newest.`,
    );
  return { text: state.catalog, name: state.catalogName || "link", defaults: { ...state, client } };
}
