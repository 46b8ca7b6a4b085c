import type { PythonServer } from "../catalog/python-server.ts";
import { itemsOrMember, reachable, typesIn, unionOf } from "../clients/steps/branches.ts";
import { parseText } from "../clients/steps/json-text.ts";
import { isObject, type Json, type JsonObject, mapValues } from "../json/value.ts";
import { refsOf } from "../schema/refs.ts";

/** The call as a Python server reads it. checks/python.test.ts compares this with the real servers. */
export function coerceArguments(args: JsonObject, root: JsonObject, server: PythonServer): JsonObject {
  const partsOf = (node: JsonObject): Json[] => [
    ...unionOf(node),
    refsOf(root).resolve(node)?.schema ?? true,
  ];
  const coerce = (value: Json, schemas: Json[]): Json => {
    const nodes = reachable({ anyOf: schemas }, partsOf);
    const schemasAt = (key: string | number): Json[] =>
      nodes.flatMap((node) => itemsOrMember(node, key) ?? []);
    if (Array.isArray(value)) return value.map((item, index) => coerce(item, schemasAt(index)));
    if (isObject(value)) return mapValues(value, (member, key) => coerce(member, schemasAt(key)));
    const types = typesIn(nodes);
    if (types.includes("string") || nodes.some((node) => "enum" in node || "const" in node)) return value;
    const scalars = ["integer", "number", "boolean"].filter((type) => types.includes(type));
    return parseText(value, scalars) ?? value;
  };
  return mapValues(args, (value, name) => {
    const schema = itemsOrMember(root, name) ?? true;
    // The official package also reads JSON text, for each parameter that is not a plain `str`.
    const readsText = server === "python-mcp" && isObject(schema) && schema.type !== "string";
    const parsed = readsText ? parseText(value, ["object", "array", "null"]) : undefined;
    return coerce(parsed === undefined ? value : parsed, [schema]);
  });
}
