import { basename } from "node:path";
import { type Case, isStoredCase, type VersionedCase, versionNote } from "../../case/case.ts";
import { runningVersions } from "../../case/versions.ts";
import type { ReportedFinding } from "../../engine/formats/types.ts";
import type { ToolInside } from "../../engine/hosts/observed/types.ts";
import { omittedNote } from "../../engine/report/verdict.ts";
import { sentence } from "../../engine/text.ts";
import { RejectedRequest, SECRETS_NOTICE } from "../../live/error.ts";
import type { LiveList } from "../../live/list-tools.ts";
import type { AskConverter } from "../../runtime/remote-converter.ts";
import type { SourceFlags } from "../options.ts";
import { InputError, note } from "../output.ts";
import type { LiveServer } from "./config.ts";
import { readText } from "./file.ts";

/** The text of a catalog, and where it came from. A server that is opened with `--inside` runs until `close`. */
export interface Source {
  text: string;
  /** Appears in reports and links, so it must not contain a secret. */
  name: string;
  /** With `--inside`: what is assumed, and how many tools have no zod. */
  caveats?: string[];
  /** Set when positions in `text` are positions in a file. */
  file?: string;
  /** Set when a running server listed `text`. */
  isLive?: true;
  /** Defaults for the flags, from a link, a case file or a client's configuration. */
  defaults: Partial<Case>;
  /** With `--inside`: the running server publishes the tools and validates calls, instead of `--converter`. */
  convert?: AskConverter;
  /** With `--inside`: why the server is checked from outside all the same. */
  insideUnseen?: string;
  /** Adds details to each finding, such as its line in the server's code. */
  trace?(findings: ReportedFinding[]): Promise<ReportedFinding[]>;
  /** Hides the server's secrets in a file of its code, before a report quotes it. */
  hideInCode?(code: string): string;
  /** The tools, with the line of each registration and property. */
  locatedTools?(): Promise<ToolInside[]>;
  close?(): Promise<void>;
}

export const nameInReports = ({ name, caveats = [] }: Source): string => [name, ...caveats].join(", ");

export function countSources(argument: string | undefined, { url, config, command }: SourceFlags): number {
  return [argument, url, config, command].filter((source) => source !== undefined).length;
}

export function checkSourceFlags(argument: string | undefined, flags: SourceFlags): void {
  if (countSources(argument, flags) !== 1) {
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
  const server = await chosenServer(flags);
  const timeoutMs = flags.timeout * 1000;
  if ("command" in server) {
    const { listStdioServer } = await import("./stdio.ts");
    const list = await listStdioServer(server, timeoutMs).catch((error: InputError) => {
      if (error.cause instanceof RejectedRequest && error.cause.method === "tools/list")
        error.message = `${sentence(error.message)} In a zod server, \`wiretype check --inside\` finds the cause.`;
      throw error;
    });
    return liveSource(server, list);
  }
  const headers = { ...server.headers, ...Object.fromEntries(flags.header?.map(parseHeader) ?? []) };
  const { listHttpServer } = await import("../../live/http.ts");
  return liveSource(server, await listHttpServer(server.url, headers, { timeoutMs }));
}

export async function chosenServer(flags: SourceFlags): Promise<LiveServer> {
  if (flags.url !== undefined) return { url: flags.url, headers: {} };
  const [command = "", ...args] = flags.command ?? [];
  if (flags.command && !command) throw new InputError("Give the server's command after `--`.");
  const server =
    flags.config === undefined
      ? { command, args }
      : await (await import("./config.ts")).configuredServer(flags.config, flags.server);
  // The user did not type this command, and it is not sandboxed.
  if (flags.sourceFrom !== undefined && "command" in server) {
    const secrets = (await import("./server-secrets.ts")).secretsOf(server);
    const commandLine = secrets.hide([server.command, ...server.args].join(" "));
    note(`Starting the server from ${flags.sourceFrom}: ${commandLine}`);
  }
  return server;
}

/** A server is named as in the user's configuration, or else as it names itself, or else by its command or host. */
export function liveSource(server: LiveServer, { text, hadSecrets, name }: LiveList): Source {
  if (hadSecrets) note(`warning: ${SECRETS_NOTICE}`);
  const address = "url" in server ? new URL(server.url).host : `stdio server (${basename(server.command)})`;
  const defaults = server.name === undefined ? {} : { serverName: server.name };
  return { text, name: server.name ?? name ?? address, isLive: true, defaults };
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
  if (omittedNote(state)) note(omittedNote(state));
  const client = await (await import("../../case/sender-client.ts")).senderClient({ state, versions });
  if (client !== state.client)
    note(
      `This case was made for an older client, so it uses ${client}. \`--client ${state.client}\` is the newest.`,
    );
  return { text: state.catalog, name: state.catalogName || "link", defaults: { ...state, client } };
}
