import { existsSync, readdirSync } from "node:fs";
import { extname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../output.ts";

/** The built site, relative to the bundled file that contains this code. */
const SITE_FOLDER = "../site/";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
  ".ttf": "font/ttf",
};

export const typeOf = (path: string): string => TYPES[extname(path)] ?? "application/octet-stream";

/** The built site's files by URL path. A request is looked up here, and never joined to a folder. */
export function siteFiles(): Map<string, string> {
  const folder = fileURLToPath(new URL(SITE_FOLDER, import.meta.url));
  if (!existsSync(join(folder, "index.html")))
    throw new InputError("The playground is not built; run `npm run build`.");
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
  return new Map(paths.map((path) => [encodeURI(`/${relative(folder, path).replaceAll(sep, "/")}`), path]));
}
