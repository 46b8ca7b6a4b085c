import { pathToFileURL } from "node:url";
import type { Tool } from "../../engine/catalog/types.ts";
import { getConverter } from "../../engine/hosts/converters/registry.ts";
import type { Converter } from "../../engine/hosts/converters/types.ts";
import type { ConverterSpec } from "./api.ts";

export interface LoadedConverter {
  converter: Converter;
  /** Pasted zod schemas are their own catalog. */
  tools?: Tool[];
}

export async function loadConverter(spec: ConverterSpec): Promise<LoadedConverter> {
  if (spec.kind === "built-in") return { converter: getConverter(spec.id) };
  const module =
    spec.kind === "module"
      ? await import(pathToFileURL(spec.path).href)
      : (await import("../../sandbox/evaluate.ts")).evaluateModule(spec.code);
  if (spec.id === "own-zod") return (await import("../../sandbox/zod-source.ts")).zodSource(spec.id, module);
  const { converterFromModule } = await import("../../engine/hosts/converters/own.ts");
  return { converter: converterFromModule(spec.id, module) };
}
