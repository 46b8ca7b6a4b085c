import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve, sep } from "node:path";
import { attempt } from "../../engine/errors.ts";
import { getOwn, type Json } from "../../engine/json/value.ts";
import { InputError, note } from "../output.ts";
import { rejectOutputsAmong } from "../output-files.ts";
import { decodeFile } from "./file.ts";

/** `${NAME}`, `${env:NAME}` and `${NAME:-default}`; opencode's `{env:NAME}` and `{file:PATH}`; Gemini CLI's `$NAME`. */
const VARIABLE = /\$\{(env:)?([^}]+?)(?::-([^}]*))?\}|\{(env|file):([^}]+)\}|\$([A-Za-z_]\w*)/g;

export type Expand = (value: Json) => string;

/** Expands a configuration's variables as clients do, and warns once about each that is not set. */
export function variableExpander(workspace: string, expandsBare: boolean): Expand {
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
