import type { JsonObject } from "../../json/value.ts";
import { DefinitionNames } from "./definitions.ts";
import { type WriterOptions, writeSchema } from "./writer.ts";

/** A node as a 2020-12 document of its own, with the definitions that it reaches and no hints. */
export function standalone(node: JsonObject): JsonObject {
  const names = new DefinitionNames();
  const options: WriterOptions = {
    target: "2020-12",
    typeHints: "none",
    addressOf: (definition) => `#/$defs/${names.nameOf(definition)}`,
  };
  const json = writeSchema(node, options) as JsonObject;
  const $defs: JsonObject = {};
  for (const [name, { schema }] of names.unwritten) $defs[name] = writeSchema(schema, options);
  return names.unwritten.length > 0 ? { ...json, $defs } : json;
}
