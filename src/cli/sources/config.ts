import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, resolve, sep } from "node:path";
import { parseEnv } from "node:util";
import { type ParseError, parse } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { createPositions } from "../../engine/catalog/syntax/lines.ts";
import { attempt } from "../../engine/errors.ts";
import { getOwn, isObject, type Json, type JsonObject, mapValues, toJson } from "../../engine/json/value.ts";
import { InputError, note } from "../output.ts";
import { pathsInCommand, rejectOutputsAmong } from "../output-files.ts";
import { decodeFile, readText } from "./file.ts";
import type { ServerCommand } from "./server-process.ts";

/** `name` is the one in a client's configuration. */
export type LiveServer = { name?: string } & (
  | ServerCommand
  | { url: string; headers: Record<string, string> }
);

type Project = { folder: string; servers: JsonObject };

/** The folders in which clients keep a project's configuration. */
const CLIENT_FOLDERS = [".vscode", ".cursor", ".gemini", ".codex", ".opencode"];

/** A server of a client's configuration file. Error messages never quote the file's values, which may be secret. */
export async function configuredServer(path: string, wanted: string | undefined): Promise<LiveServer> {
  const isToml = path.endsWith(".toml");
  const config = membersOf((isToml ? tomlOf : jsonOf)(await readText(path), path));
  const project = projectOf(config, wanted, path);
  const servers = { ...serversIn(config, path), ...project?.servers };
  const names = Object.keys(servers);
  const name = wanted ?? (names.length === 1 ? names[0] : undefined);
  const entry = name === undefined ? undefined : getOwn(servers, name);
  if (name === undefined || !isObject(entry)) {
    const problem = name === undefined ? "Name a server with `--server`" : `There is no server \`${name}\``;
    throw new InputError(`${problem}; ${path} has: ${names.join(", ") || "none"}.`);
  }
  if (entry.type === "sse") {
    throw new InputError(
      `The server \`${name}\` uses the older SSE transport; Wiretype lists stdio and Streamable HTTP servers.`,
    );
  }

  const folder = dirname(resolve(path));
  const isOfProject = project && Object.hasOwn(project.servers, name) && existsSync(project.folder);
  const parent = CLIENT_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder;
  const workspace = isOfProject ? project.folder : parent;
  // Only Gemini CLI, whose file is `.gemini/settings.json`, expands a `$NAME` that has no braces.
  const isGemini = /gemini|settings/i.test(basename(path)) || basename(folder) === ".gemini";
  const expand = variableExpander(workspace, isGemini && isObject(config.mcpServers));
  // Codex (TOML) does not expand variables in values. It uses separate keys, such as `env_http_headers`.
  const text: Expand = isToml ? String : expand;
  const url = entry.httpUrl ?? entry.url ?? entry.serverUrl;
  if (typeof url === "string") return { name, url: text(url), headers: headersOf(entry, text, expand) };

  const [command, ...args] = [entry.command ?? [], entry.args ?? []].flat().map(text);
  if (!entry.command || !command)
    throw new InputError(`The server \`${name}\` has neither a \`command\` nor a \`url\`.`);
  const envFile = entry.envFile ? resolve(workspace, text(entry.envFile)) : undefined;
  const fromFile = envFile ? parseEnv(await readText(envFile)) : {};
  // A null removes a variable from the environment.
  const env = mapValues(membersOf(entry.env ?? entry.environment), (value) =>
    value === null ? undefined : text(value),
  );
  const defaultCwd = isOfProject || workspace !== folder ? workspace : undefined;
  const cwd = entry.cwd ? resolve(workspace, text(entry.cwd)) : defaultCwd;
  rejectOutputsAmong([envFile, ...pathsInCommand([command, ...args], cwd)]);
  return { name, command, args, env: { ...fromFile, ...env }, cwd };
}

const membersOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

function headersOf(entry: JsonObject, text: Expand, expand: Expand): Record<string, string> {
  const variable = (name: Json): string => expand(`{env:${name}}`);
  const token = entry.bearer_token_env_var && variable(entry.bearer_token_env_var);
  const headers = {
    ...mapValues(membersOf(entry.headers ?? entry.http_headers), (value) => text(value ?? "")),
    ...mapValues(membersOf(entry.env_http_headers), variable),
    ...(token ? { Authorization: `Bearer ${token}` } : {}),
  };
  return Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== ""));
}

function jsonOf(text: string, path: string): Json {
  const errors: ParseError[] = [];
  const config = parse(text, errors, { allowTrailingComma: true }) as Json;
  if (!errors[0]) return config;
  const { line, column } = createPositions(text)(errors[0].offset);
  throw new InputError(`${path}: Line ${line}, column ${column}: This is not valid JSON.`);
}

function tomlOf(text: string, path: string): Json {
  try {
    return toJson(parseToml(text));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(`${path}: Line ${error.line}, column ${error.column}: This is not valid TOML.`);
  }
}

/**
 * Claude Code keeps each project's servers under `projects[FOLDER].mcpServers`. This finds the project around the
 * working directory, or else the only other one that has the server.
 */
function projectOf(config: JsonObject, wanted: string | undefined, path: string): Project | undefined {
  const provides = (servers: JsonObject): boolean =>
    Object.keys(servers).some((name) => name === (wanted ?? name));
  const projects = Object.entries(membersOf(config.projects))
    .map(([folder, entry]) => ({ folder: resolve(folder), servers: membersOf(membersOf(entry).mcpServers) }))
    .filter(({ servers }) => provides(servers))
    .sort((a, b) => b.folder.length - a.folder.length);
  const current = projects.find(({ folder }) => (process.cwd() + sep).startsWith(folder + sep));
  if (current || provides(membersOf(config.mcpServers))) return current;
  if (projects.length <= 1) return projects[0];
  const folders = projects.map(({ folder }) => folder).join(", ");
  throw new InputError(`${path} has servers for several projects. Run Wiretype in one of them: ${folders}.`);
}

/** The servers by name. `mcp` differs by client: opencode's servers, VS Code's `servers`, or Gemini CLI's settings. */
function serversIn(root: JsonObject, path: string): JsonObject {
  const mcp = membersOf(root.mcp);
  const own = Object.entries(mcp).filter(([, entry]) => isObject(entry) && (entry.command || entry.url));
  const tables = [mcp.servers, mcp.mcpServers, root.servers, root.mcpServers, root.mcp_servers].filter(
    isObject,
  );
  if (own.length + tables.length === 0 && !root.projects) {
    throw new InputError(
      `${path} has no servers under \`mcpServers\`, \`servers\`, \`mcp\` or \`mcp_servers\`.`,
    );
  }
  return Object.fromEntries([...own, ...tables.flatMap(Object.entries)]);
}

/** `${NAME}`, `${env:NAME}` and `${NAME:-default}`; opencode's `{env:NAME}` and `{file:PATH}`; Gemini CLI's `$NAME`. */
const VARIABLE = /\$\{(env:)?([^}]+?)(?::-([^}]*))?\}|\{(env|file):([^}]+)\}|\$([A-Za-z_]\w*)/g;

type Expand = (value: Json) => string;

/** Expands a configuration's variables as clients do, and warns once about each that is not set. */
function variableExpander(workspace: string, expandsBare: boolean): Expand {
  const known = {
    workspaceFolder: workspace,
    workspaceFolderBasename: basename(workspace),
    cwd: workspace,
    userHome: homedir(),
    pathSeparator: sep,
    "/": sep,
  };
  const unset = new Set<string>();
  const environment = (name: string, ifUnset: string): string => {
    const value = getOwn(process.env, name);
    if (value === undefined && !unset.has(name)) {
      note(`warning: The configuration uses the environment variable \`${name}\`, which is not set.`);
      unset.add(name);
    }
    return value ?? ifUnset;
  };
  return (text) =>
    String(text).replace(VARIABLE, (whole, ...groups: (string | undefined)[]) => {
      const [prefix, name = "", fallback, kind, target = "", bare] = groups;
      if (bare && !expandsBare) return whole;
      // A `$` may be part of a password, which a warning must not print.
      if (bare && !/^[A-Z]\w*_[A-Z\d_]+$/.test(bare)) return getOwn(process.env, bare) ?? whole;
      if (bare) return environment(bare, whole);
      if (kind === "env") return environment(target, "");
      if (kind === "file") return fileText(resolve(workspace, target.replace(/^~/, homedir())));
      if (name.startsWith("input:")) {
        throw new InputError(
          `The configuration asks for \`${name}\`, which only an editor can prompt for; use an environment variable instead.`,
        );
      }
      const value = getOwn<string>(known, name) ?? getOwn(process.env, name) ?? fallback;
      return value ?? environment(name, prefix ? "" : whole);
    });
}

function fileText(path: string): string {
  rejectOutputsAmong([path]);
  const bytes = attempt(() => readFileSync(path));
  if (!bytes) throw new InputError(`The configuration reads the file ${path}, which could not be opened.`);
  return decodeFile(path, bytes).trim();
}
