import { assemble, checkText, type LocatedCatalog } from "./assemble.ts";
import { yamlText } from "./syntax/yaml-text.ts";
import type { Catalog } from "./types.ts";

/** `readCatalog`, but the YAML parser is fetched only for YAML. Rejects with a CatalogError. */
export async function loadCatalog(text: string): Promise<Catalog> {
  return (await loadLocated(text)).catalog;
}

export async function loadLocated(text: string): Promise<LocatedCatalog> {
  checkText(text);
  const yaml = yamlText(text);
  if (yaml === undefined) return assemble(text);
  const { yamlDocuments } = await import("./syntax/yaml-documents.ts");
  return assemble(text, yamlDocuments(yaml, text));
}
