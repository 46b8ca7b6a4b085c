import { assemble, checkText, MAY_BE_LOG } from "./assemble.ts";
import { decodeText } from "./decode.ts";
import { MAX_CATALOG_BYTES, TOO_LARGE } from "./limits.ts";
import type { LocatedCatalog } from "./locate.ts";
import { readLog } from "./log.ts";
import { scriptDocuments } from "./syntax/script-documents.ts";
import { scriptText } from "./syntax/script-text.ts";
import { yamlDocuments } from "./syntax/yaml-documents.ts";
import { yamlText } from "./syntax/yaml-text.ts";
import { type Catalog, CatalogError } from "./types.ts";

/** Reads a tool catalog in any supported format, as text or as the bytes of a file. Throws a CatalogError. */
export function readCatalog(input: string | Uint8Array): Catalog {
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) {
    throw new TypeError("`readCatalog` takes text or bytes; pass a parsed value through `JSON.stringify`.");
  }
  if (input.length > MAX_CATALOG_BYTES) throw new CatalogError(TOO_LARGE);
  return readLocated(typeof input === "string" ? input : decodeText(input)).catalog;
}

export function readLocated(text: string): LocatedCatalog {
  checkText(text);
  if (scriptText(text) !== undefined) return assemble(text, scriptDocuments(text));
  if (yamlText(text) !== undefined) return assemble(text, yamlDocuments(text));
  return assemble(text, undefined, MAY_BE_LOG.test(text) ? readLog : undefined);
}
