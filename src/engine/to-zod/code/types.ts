import { literal, propertyKey } from "../../hosts/converters/source-text.ts";
import { isObject, type JsonObject, type JsonType } from "../../json/value.ts";
import { schemaList } from "../../schema/normal-form.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { isSchema, propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { list } from "./layout.ts";

/** What the source of one type needs from the module around it. */
export interface Printer {
  /** `hinted` asks for a type hint where the subschema has no `type`. */
  print(schema: Schema, hinted?: boolean): string;
  /** The name of a schema for integers of any size. */
  integer(): string;
}

/** Each takes from `rest` the keywords that its source expresses. */
type PrintType = (rest: JsonObject, printer: Printer) => string;

export const PRINT_TYPE: Record<JsonType, PrintType> = {
  object: printObject,
  array: printArray,
  string: printString,
  number: (rest) => `z.number()${calls(rest, NUMBER_METHODS)}`,
  integer: printInteger,
  boolean: () => "z.boolean()",
  null: () => "z.null()",
};

/** `.multipleOf()` has a tolerance, so that keyword is left over. */
const NUMBER_METHODS = {
  minimum: "min",
  maximum: "max",
  exclusiveMinimum: "gt",
  exclusiveMaximum: "lt",
};

function calls(rest: JsonObject, methods: Record<string, string>): string {
  let source = "";
  for (const [keyword, method] of Object.entries(methods)) {
    const value = rest[keyword];
    if (typeof value !== "number") continue;
    source += `.${method}(${literal(value)})`;
    delete rest[keyword];
  }
  return source;
}

function printInteger(rest: JsonObject, printer: Printer): string {
  // `z.int()` brings the bounds of the safe integers, which only matter where the schema allows more.
  const isBounded = Number.isSafeInteger(rest.minimum) && Number.isSafeInteger(rest.maximum);
  return `${isBounded ? "z.int()" : printer.integer()}${calls(rest, NUMBER_METHODS)}`;
}

function printString(rest: JsonObject): string {
  const source = `z.string()${calls(rest, { minLength: "min", maxLength: "max" })}`;
  if (typeof rest.pattern !== "string") return source;
  // A RegExp prints itself with slashes and line breaks escaped.
  const pattern = compilePattern(rest.pattern);
  delete rest.pattern;
  return `${source}.regex(${pattern})`;
}

function printArray(rest: JsonObject, printer: Printer): string {
  const items = isSchema(rest.items) ? rest.items : true;
  const prefix = schemaList(rest, "prefixItems");
  delete rest.items;
  delete rest.prefixItems;
  if (!prefix?.length)
    return `z.array(${printer.print(items)})${calls(rest, { minItems: "min", maxItems: "max" })}`;
  // zod takes an absent item for a value that `z.unknown()` accepts, so `minItems` stays with the other keywords.
  const members = prefix.map((item) => `${printer.print(item)}.optional()`);
  return `z.tuple(${list("[", members, "]")}${items === false ? "" : `, ${printer.print(items)}`})`;
}

function printObject(rest: JsonObject, printer: Printer): string {
  const properties = propertiesOf(rest);
  const required = requiredOf(rest);
  const members = Object.entries(properties).map(([key, property]) => {
    const source = printer.print(isSchema(property) ? property : true, true);
    return `${propertyKey(key)}: ${source}${required.includes(key) ? "" : ".optional()"}`;
  });
  const others = rest.additionalProperties;
  delete rest.properties;
  delete rest.additionalProperties;
  rest.required = required.filter((key) => !Object.hasOwn(properties, key));
  if (rest.required.length === 0) delete rest.required;

  const shape = list("{", members, "}");
  if (others === false) return `z.strictObject(${shape})`;
  if (!isObject(others) || Object.keys(others).length === 0) return `z.looseObject(${shape})`;
  return `z.object(${shape}).catchall(${printer.print(others)})`;
}
