import { readCatalog } from "./read.ts";
import type { Catalog } from "./types.ts";

export async function loadCatalog(text: string): Promise<Catalog> {
  return readCatalog(text);
}
