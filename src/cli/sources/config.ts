import { homedir } from "node:os";
import { basename, dirname, resolve, sep } from "node:path";
import { parseEnv } from "node:util";
import { type ParseError, parse } from "jsonc-parser";
import { createPositions } from "../../engine/catalog/syntax/lines.ts";
import { getOwn, isObject, type Json, type JsonObject, mapValues } from "../../engine/json/value.ts";
import { InputError } from "../output.ts";
import { readText } from "./file.ts";
import type { ServerCommand } from "./server-process.ts";

export type LiveServer = ServerCommand | { url: string; headers: Record<string, string> };

/** A server of an `mcpServers` or VS Code file. No message here quotes a value of the file. */
export async function configuredServer(
  path: string,
  wanted: string | undefined,
): Promise<{ name: string; server: LiveServer }> {
  const servers = serversIn(await readText(path), path);
  const names = Object.keys(servers);
  const name = wanted ?? (names.length === 1 ? names[0] : undefined);
  const entry = name === undefined ? undefined : getOwn(servers, name);
  if (name === undefined || !isObject(entry)) {
    const fault = name === undefined ? "Name a server with `--server`" : `There is no server \`${name}\``;
    throw new InputError(`${fault}; ${path} has: ${names.join(", ") || "none"}.`);
  }

  const folder = dirname(resolve(path));
  const workspace = [".vscode", ".cursor"].includes(basename(folder)) ? dirname(folder) : folder;
  const text = (value: Json): string => expand(String(value), workspace);
  const texts = (value: Json | undefined): Record<string, string> =>
    isObject(value) ? mapValues(value, text) : {};
  const url = entry.url ?? entry.serverUrl ?? entry.httpUrl;
  if (entry.type === "sse") {
    throw new InputError(
      `The server \`${name}\` uses the older SSE transport; Wiretype lists stdio and Streamable HTTP servers.`,
    );
  }
  if (typeof url === "string") return { name, server: { url: text(url), headers: texts(entry.headers) } };
  if (typeof entry.command !== "string")
    throw new InputError(`The server \`${name}\` has neither a \`command\` nor a \`url\`.`);

  const fromFile = entry.envFile ? parseEnv(await readText(resolve(workspace, text(entry.envFile)))) : {};
  const server: ServerCommand = {
    command: text(entry.command),
    args: Array.isArray(entry.args) ? entry.args.map(text) : [],
    env: { ...(fromFile as Record<string, string>), ...texts(entry.env) },
    cwd: entry.cwd ? resolve(workspace, text(entry.cwd)) : workspace === folder ? undefined : workspace,
  };
  return { name, server };
}

function serversIn(text: string, path: string): JsonObject {
  const errors: ParseError[] = [];
  const config = parse(text, errors, { allowTrailingComma: true }) as Json;
  if (errors[0]) {
    const { line, column } = createPositions(text)(errors[0].offset);
    throw new InputError(`${path}: Line ${line}, column ${column}: This is not valid JSON.`);
  }
  const root = isObject(config) && isObject(config.mcp) ? config.mcp : config;
  const servers = isObject(root) ? (root.mcpServers ?? root.servers) : undefined;
  if (!isObject(servers)) throw new InputError(`${path} has neither \`mcpServers\` nor \`servers\`.`);
  return servers;
}

/** The variables of VS Code and of Claude Code. */
function expand(text: string, workspace: string): string {
  const known = { workspaceFolder: workspace, userHome: homedir(), pathSeparator: sep, "/": sep };
  return text.replace(/\$\{(?:env:)?([^}]+?)(?::-([^}]*))?\}/g, (_, name: string, fallback?: string) => {
    const value = getOwn<string>(known, name) ?? getOwn(process.env, name) ?? fallback;
    if (value !== undefined) return value;
    throw new InputError(
      name.startsWith("input:")
        ? `The configuration asks for \`${name}\`, which only an editor can prompt for; use an environment variable in its place.`
        : `The configuration needs the environment variable \`${name}\`, which is not set.`,
    );
  });
}
