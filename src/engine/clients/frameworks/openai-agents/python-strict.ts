/** How the Python SDK makes a schema strict. It works in place, so a failure leaves the schema partly converted. */
import { joinPointer, type Path } from "../../../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, listOf, nestsDeeper } from "../../../json/value.ts";
import { isBlank } from "../../../schema/walk.ts";
import { optionalNames } from "../../keywords.ts";

/** Stands in for Python's recursion limit. Only a schema that has come to contain itself is this deep. */
const MAX_LEVELS = 500;

/** Why a schema cannot be made strict. The message is a clause about the subschema at `pointer`. */
class Obstacle extends Error {
  readonly pointer: string;

  constructor(pointer: string, problem: string) {
    super(problem);
    this.pointer = pointer;
  }
}

interface Conversion {
  schema: JsonObject;
  obstacle?: Obstacle;
  /** Set when inlining made the schema contain itself. It must then not be walked. */
  isEndless: boolean;
  /** The pointers of the optional properties that became required. */
  required: string[];
  /** The pointers of the free-form objects that were closed. */
  closed: string[];
}

/** It reads a pointer's keys as they are written, and only in objects. */
function resolve(root: JsonObject, ref: Json): Json | undefined {
  if (typeof ref !== "string" || !ref.startsWith("#/")) return undefined;
  const keys = ref.slice(2).split("/");
  return keys.reduce<Json | undefined>((node, key) => (isObject(node) ? getOwn(node, key) : undefined), root);
}

export function convertToStrict(given: JsonObject): Conversion {
  const root = structuredClone(given);
  const conversion: Conversion = { schema: root, isEndless: false, required: [], closed: [] };

  function convert(node: Json, pointer: string, level: number): JsonObject {
    if (!isObject(node)) throw new Obstacle(pointer, "is not an object");
    if (level > MAX_LEVELS) throw new Obstacle(pointer, "contains itself");
    const child = (schema: Json, ...path: Path): JsonObject =>
      convert(schema, joinPointer(pointer, ...path), level + 1);
    const members = (keyword: string): void => {
      const named = node[keyword];
      if (isObject(named)) for (const [name, schema] of Object.entries(named)) child(schema, keyword, name);
    };
    const branches = (keyword: string): JsonObject[] =>
      listOf(node[keyword]).map((each, index) => child(each, keyword, index));

    members("$defs");
    members("definitions");
    if (node.type === "object") close(node, pointer, conversion);
    if (isObject(node.properties)) {
      conversion.required.push(
        ...optionalNames(node).map((name) => joinPointer(pointer, "properties", name)),
      );
      node.required = Object.keys(node.properties);
    }
    members("properties");
    if (isObject(node.items)) child(node.items, "items");
    branches("anyOf");
    if (Array.isArray(node.oneOf)) {
      node.anyOf = [...listOf(node.anyOf), ...branches("oneOf")];
      delete node.oneOf;
    }
    const [only, ...others] = branches("allOf");
    if (only && others.length === 0) {
      Object.assign(node, only);
      delete node.allOf;
    }
    if (node.default === null) delete node.default;
    if (!node.$ref || Object.keys(node).length === 1) return node;

    // A `$ref` with other keywords beside it is inlined. The two then share their subschemas.
    const target = resolve(root, node.$ref);
    if (!isObject(target)) throw new Obstacle(pointer, "has a `$ref` that it cannot follow");
    Object.assign(node, { ...target, ...node });
    delete node.$ref;
    return convert(node, pointer, level + 1);
  }

  try {
    convert(root, "", 0);
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    conversion.obstacle = error;
    conversion.isEndless = nestsDeeper(root, MAX_LEVELS);
  }
  return conversion;
}

function close(node: JsonObject, pointer: string, { closed }: Conversion): void {
  const { additionalProperties: others } = node;
  if (others === true || (isObject(others) && !isBlank(others)))
    throw new Obstacle(pointer, "takes undeclared keys");
  if (others !== undefined) return;
  if (pointer !== "" && !node.properties) closed.push(pointer);
  node.additionalProperties = false;
}
