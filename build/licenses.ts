import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

const NODE_MODULES = fileURLToPath(new URL("../node_modules", import.meta.url));
/** The folder of the innermost package in a path, and the package's name. */
const PACKAGE = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\//;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third-?party-?notice)/i;
/** How a package's own bundler marks the code of another package that it has built in. */
const EMBEDDED_MODULE = /^\/\/#region (.*\/node_modules\/.*)$/gm;
/** The notice of code that a package has copied, as Monaco has copied DOMPurify. */
const LEGAL_COMMENT = /\/\*! @license[\s\S]*?\*\//g;

/** Monaco ships this font, and leaves it out of its own notices. */
const CODICONS =
  "The icon font codicon.ttf is Codicons, by Microsoft Corporation (https://github.com/microsoft/vscode-codicons), under the Creative Commons Attribution 4.0 International licence (https://creativecommons.org/licenses/by/4.0/).";

interface LicensePlugins {
  /** For each build that runs inside the main one, such as a worker's. */
  collect(): Plugin;
  /** For the main build. It writes the notices of all of them. */
  write(): Plugin;
}

/** Writes the notices of every bundled package to one file. Vite's own `build.license` misses workers and embedded code. */
export function licensePlugins(fileName: string): LicensePlugins {
  const modules = new Set<string>();
  const collect = (): Plugin => ({
    name: "wiretype:collect-licenses",
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) modules.add(id.replace(/\?.*/, "").replaceAll("\\", "/"));
    },
  });
  const write = (): Plugin => ({
    ...collect(),
    name: "wiretype:write-licenses",
    generateBundle() {
      this.emitFile({ type: "asset", fileName, source: noticesFor(modules) });
    },
  });
  return { collect, write };
}

/** Throws for a package that states no licence. */
function noticesFor(modules: Iterable<string>): string {
  const commentsByFolder = new Map<string, Set<string>>();
  const add = (folder: string, comments: string[] = []): void =>
    void commentsByFolder.set(folder, new Set([...(commentsByFolder.get(folder) ?? []), ...comments]));
  for (const file of modules) {
    const [, folder] = PACKAGE.exec(file) ?? [];
    if (!folder || file.startsWith("\0")) continue;
    const source = readFileSync(file, "utf8");
    add(folder, [
      ...(source.match(LEGAL_COMMENT) ?? []),
      ...(source.includes("codicon.ttf") ? [CODICONS] : []),
    ]);
    for (const [, path = ""] of source.matchAll(EMBEDDED_MODULE)) {
      // The embedded copy has no licence file, so the installed copy's is used.
      add(`${NODE_MODULES.replaceAll("\\", "/")}/${PACKAGE.exec(path)?.[2]}`);
    }
  }
  // Packages of one project often have the same text, which is then printed once.
  const titlesByText = new Map<string, string[]>();
  const notices = [...commentsByFolder].map(([folder, comments]) => noticeOf(folder, [...comments]));
  for (const { title, text } of notices.sort((a, b) => a.title.localeCompare(b.title, "en")))
    titlesByText.set(text, [...(titlesByText.get(text) ?? []), title]);
  const sections = [...titlesByText].map(([text, titles]) => `${titles.join("\n")}\n\n${text}`);
  const intro = "Wiretype is under the MIT licence. This build includes the following third-party software.";
  return `${[intro, ...sections].join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder: string, comments: string[]): { title: string; text: string } {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json")) as {
    name: string;
    version: string;
    license?: string;
    author?: string | { name: string };
  };
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .sort()
    .map(read);
  if (texts.length === 0) {
    if (!license) throw new Error(`The bundled package ${name} states no licence.`);
    const by = typeof author === "object" ? author.name : (author ?? "its authors");
    texts.push(`By ${by}. The package has no licence file; see https://spdx.org/licenses/${license}.html.`);
  }
  return {
    title: `${name} ${version} (${license ?? "see below"})`,
    text: [...texts, ...comments].join("\n\n"),
  };
}
