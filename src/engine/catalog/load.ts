import { assemble, checkText, MAY_BE_LOG } from "./assemble.ts";
import type { LocatedCatalog } from "./locate.ts";
import { scriptText } from "./syntax/script-text.ts";
import { yamlText } from "./syntax/yaml-text.ts";
import type { Catalog } from "./types.ts";

export type CatalogReader = (text: string) => LocatedCatalog;

/** `readCatalog`, but the readers of YAML, TypeScript and logs are fetched only for such text. Rejects with a CatalogError. */
export async function loadCatalog(text: string): Promise<Catalog> {
  return (await loadLocated(text)).catalog;
}

export async function loadLocated(text: string): Promise<LocatedCatalog> {
  return (await loadReader(text))(text);
}

/** The reader for this text, and for edited copies of it. */
export async function loadReader(text: string): Promise<CatalogReader> {
  checkText(text);
  if (scriptText(text) !== undefined) {
    const { scriptDocuments } = await import("./syntax/script-documents.ts");
    return (each) => assemble(each, scriptDocuments(each));
  }
  if (yamlText(text) === undefined) {
    const log = MAY_BE_LOG.test(text) ? await import("./log.ts") : undefined;
    return (each) => assemble(each, undefined, log?.readLog);
  }
  const { yamlDocuments } = await import("./syntax/yaml-documents.ts");
  return (each) => assemble(each, yamlDocuments(each));
}
