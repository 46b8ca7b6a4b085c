import {
  isObject,
  type Json,
  type JsonObject,
  type JsonType,
  jsonEqual,
  mapValues,
} from "../../json/value.ts";
import type { Definition } from "../../schema/normal-form.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { declaredTypes } from "../../schema/types.ts";
import { isBlank, isSchema, propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { arrayLiteral, literal, objectLiteral } from "./source-text.ts";

/** The source code of a zod expression, and the JSON Schema that zod publishes for it. */
export interface Expression {
  source: string;
  publishes: JsonObject;
  /** Keywords that it enforces exactly, but publishes in another form or not at all. */
  alsoEnforces?: string[];
}

/** What an expression needs from the module around it. */
export interface Printer {
  print(schema: Schema): string;
  /** Declares or imports a helper, and returns its name. */
  use(helper: "integer" | "keepAnyOf" | "omitted" | "keywords" | "orNull" | "toZod"): string;
  refer(definition: Definition): string;
}

type PrintType = (node: JsonObject, printer: Printer) => Expression;

const PRINT_TYPE: Record<JsonType, PrintType> = {
  object: printObject,
  array: printArray,
  string: printString,
  number: (node) => withBounds({ source: "z.number()", publishes: { type: "number" } }, node),
  integer: printInteger,
  boolean: () => ({ source: "z.boolean()", publishes: { type: "boolean" } }),
  null: () => ({ source: "z.null()", publishes: { type: "null" } }),
};

/** A node's `type`, with the keywords of that type for which zod has a method. */
export function printTypes(node: JsonObject, printer: Printer): Expression | undefined {
  const types = declaredTypes(node) ?? [];
  const [only, another] = types.filter((type) => type !== "null" || types.length === 1);
  if (!only) return undefined;
  if (another) {
    if (types.includes("object") || types.includes("array") || !jsonEqual(node.type, types)) return undefined;
    const members = types.map((type) => PRINT_TYPE[type]({}, printer).source);
    return {
      source: `z.union(${arrayLiteral(members)})`,
      publishes: { type: types },
      alsoEnforces: ["type"],
    };
  }
  const { source, publishes, alsoEnforces = [] } = PRINT_TYPE[only](node, printer);
  if (types.length === 1) return { source, publishes, alsoEnforces: ["type", ...alsoEnforces] };
  // zod writes a list of types only for a branch that says nothing but its type.
  const isBare = Object.keys(publishes).length === 1 && jsonEqual(node.type, [only, "null"]);
  return {
    source: isBare ? `${source}.nullable()` : `${printer.use("orNull")}(${source})`,
    publishes: { ...publishes, type: [only, "null"] },
    alsoEnforces: ["type", ...alsoEnforces],
  };
}

function withCalls(expression: Expression, node: JsonObject, methods: Record<string, string>): Expression {
  for (const [keyword, method] of Object.entries(methods)) {
    const value = node[keyword];
    if (typeof value !== "number") continue;
    expression.source += `.${method}(${literal(value)})`;
    expression.publishes[keyword] = value;
  }
  return expression;
}

/** zod publishes one bound on each side. `.multipleOf()` has a tolerance, so that keyword is left over too. */
function withBounds(expression: Expression, node: JsonObject): Expression {
  return withCalls(expression, node, {
    ...(node.minimum === undefined ? { exclusiveMinimum: "gt" } : { minimum: "min" }),
    ...(node.maximum === undefined ? { exclusiveMaximum: "lt" } : { maximum: "max" }),
  });
}

function printInteger(node: JsonObject, printer: Printer): Expression {
  // `z.int()` brings the bounds of the safe integers, which only matter where the schema allows more.
  const isBounded = Number.isSafeInteger(node.minimum) && Number.isSafeInteger(node.maximum);
  const source = isBounded ? "z.int()" : printer.use("integer");
  return withBounds({ source, publishes: { type: "integer" } }, node);
}

function printString(node: JsonObject): Expression {
  const lengths = { minLength: "min", maxLength: "max" };
  const string = withCalls({ source: "z.string()", publishes: { type: "string" } }, node, lengths);
  const pattern = typeof node.pattern === "string" && compilePattern(node.pattern);
  if (!pattern) return string;
  return {
    // A RegExp prints itself with slashes and line breaks escaped.
    source: `${string.source}.regex(${pattern})`,
    publishes: { ...string.publishes, pattern: pattern.source },
    alsoEnforces: ["pattern"],
  };
}

function printArray(node: JsonObject, printer: Printer): Expression {
  const items = isSchema(node.items) ? node.items : true;
  const array: Expression = {
    source: `z.array(${printer.print(items)})`,
    publishes: { type: "array", items: isObject(items) ? items : {} },
    alsoEnforces: ["items"],
  };
  return withCalls(array, node, { minItems: "min", maxItems: "max" });
}

function printObject(node: JsonObject, printer: Printer): Expression {
  const properties = propertiesOf(node);
  const wanted = new Set(requiredOf(node));
  const printField = (property: Json, key: string): string =>
    printer.print(isSchema(property) ? property : true) + (wanted.has(key) ? "" : ".optional()");
  const fields = objectLiteral(mapValues(properties, printField));
  const others = isSchema(node.additionalProperties) ? node.additionalProperties : true;
  const required = Object.keys(properties).filter((key) => wanted.has(key));
  let source = others === false ? `z.strictObject(${fields})` : `z.looseObject(${fields})`;
  if (others !== false && !isBlank(others)) source = `z.object(${fields}).catchall(${printer.print(others)})`;
  return {
    source,
    publishes: {
      type: "object",
      properties,
      ...(required.length > 0 && { required }),
      additionalProperties: others === true ? {} : others,
    },
    alsoEnforces: ["additionalProperties", ...(required.length === wanted.size ? ["required"] : [])],
  };
}
