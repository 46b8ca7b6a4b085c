import type { Catalog } from "../../catalog/types.ts";
import type { ClientId } from "../../clients/ids.ts";
import type { AnalyzeOptions } from "../../findings/types.ts";
import { getConverter } from "../../hosts/converters/registry.ts";
import { emitCatalog } from "../calls.ts";
import { inlineRunner } from "../tasks.ts";

/** What `wiretype emit` prints, computed in this process. */
export function emit(
  catalog: Catalog,
  { client, converter, ...setup }: AnalyzeOptions & { client?: ClientId } = {},
) {
  return emitCatalog(inlineRunner, {
    catalog,
    setup: { ...setup, converter: getConverter(converter) },
    client,
  });
}
