import { literal } from "../../hosts/converters/source-text.ts";
import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { isConstraint, TYPED_KEYWORDS, UNEVALUATED } from "../../schema/keywords.ts";
import { type Definition, schemaList, targetOf, typesOf } from "../../schema/normal-form.ts";
import { declaredTypes } from "../../schema/types.ts";
import { propertiesOf, requiredOf, type Schema } from "../../schema/walk.ts";
import { findDiscriminator } from "../keywords/discriminator.ts";
import { nullableBranch } from "../keywords/union.ts";
import { isPrimitive, listedValues } from "../keywords/values.ts";
import { standalone } from "../publish/standalone.ts";
import { jsonSource, list } from "./layout.ts";
import { PRINT_TYPE, type Printer } from "./types.ts";

export interface Module extends Printer {
  /** An expression for a definition. */
  refer(definition: Definition): string;
  isRecursive(definition: Definition): boolean;
  /** Imports a name from `wiretype/zod`, and gives it back. */
  use(name: "keywords" | "toZod"): string;
}

/** Plain zod wherever it can say the same; `keywords` for what is left over; `toZod` where the two cannot be parted. */
export function printExpression(schema: Schema, module: Module, hinted: boolean, isRoot = false): string {
  if (!isObject(schema)) return schema ? "z.unknown()" : "z.never()";
  if (isInseparable(schema)) return `${module.use("toZod")}(${jsonSource(standalone(schema))})`;

  const rest = { ...schema };
  const types = typesOf(schema);
  const hint = (hinted || schema.type !== undefined) && types?.length === 1 ? types[0] : undefined;
  // A root must be a zod object, whatever its branches are.
  const own =
    printValues(rest) ?? (isRoot || !isCoveredByBranches(schema) ? printTypes(rest, module) : undefined);
  if (own === undefined) delete rest.type;
  let source = own ?? printAlternatives(rest, module, hint !== undefined) ?? "z.unknown()";

  const annotationKeys = Object.keys(rest).filter((key) => !isConstraint(key) && key !== "contentSchema");
  const leftOver = { ...rest };
  for (const key of annotationKeys) delete leftOver[key];
  if (Object.keys(leftOver).length > 0) {
    source += `.check(${module.use("keywords")}(${jsonSource(standalone(leftOver))}))`;
  }
  // zod takes `id` for the name of a definition.
  const meta = omit(rest, "id", ...Object.keys(leftOver));
  const target = targetOf(schema)?.schema;
  const saysType =
    own !== undefined || (isObject(target) && target.type === hint && !source.startsWith("z.union"));
  return source + printMeta(hint === undefined || saysType ? meta : { type: hint, ...meta });
}

function isInseparable(node: JsonObject): boolean {
  if ([...UNEVALUATED, "patternProperties"].some((keyword) => node[keyword] !== undefined)) return true;
  if (listedValues(node)?.every(isPrimitive) === false) return true;
  return [...Object.keys(propertiesOf(node)), ...requiredOf(node)].some((key) => key in Object.prototype);
}

/** True for a `type` that only repeats what the branches or the `$ref` say. */
function isCoveredByBranches(node: JsonObject): boolean {
  if (Object.keys(node).some((keyword) => TYPED_KEYWORDS.has(keyword))) return false;
  const { type: _type, ...untyped } = node;
  const implied = typesOf(untyped);
  return implied !== undefined && implied.join() === typesOf(node)?.join();
}

function printValues(rest: JsonObject): string | undefined {
  const values = listedValues(rest);
  if (!values) return undefined;
  for (const keyword of ["enum", "const", "type"]) delete rest[keyword];
  if (values.length === 0) return "z.never()";
  if (values.length === 1) return `z.literal(${literal(values[0] as Json)})`;
  return `z.${values.every((value) => typeof value === "string") ? "enum" : "literal"}(${jsonSource(values)})`;
}

function printTypes(rest: JsonObject, module: Module): string | undefined {
  const types = declaredTypes(rest);
  if (!types) return undefined;
  delete rest.type;
  const before = { ...rest };
  const sources = types.map((type) => {
    // `integer` and `number` in one list both need the bounds.
    const isNumeric = type === "integer" || type === "number";
    if (isNumeric) PRINT_TYPE.number(rest, module);
    return PRINT_TYPE[type](isNumeric ? { ...before } : rest, module);
  });
  if (sources.length === 1) return sources[0];
  const nonNull = sources.filter((_, i) => types[i] !== "null");
  return nonNull.length === 1 ? `${nonNull[0]}.nullable()` : `z.union(${list("[", sources, "]")})`;
}

function printAlternatives(rest: JsonObject, module: Module, hasHint: boolean): string | undefined {
  const target = targetOf(rest);
  if (target) {
    delete rest.$ref;
    const source = module.refer(target);
    // zod drops a `type` put directly on a recursive schema.
    return hasHint && module.isRecursive(target) ? `z.union([${source}])` : source;
  }
  for (const keyword of ["anyOf", "oneOf"] as const) {
    const branches = schemaList(rest, keyword);
    if (!branches?.length) continue;
    delete rest[keyword];
    const nonNull = nullableBranch(keyword, branches);
    if (nonNull !== undefined) return `${module.print(nonNull, true)}.nullable()`;
    const options = list(
      "[",
      branches.map((branch) => module.print(branch, !hasHint)),
      "]",
    );
    if (keyword === "anyOf") return `z.union(${options})`;
    // TypeScript cannot see the keys of a recursive branch.
    const isPlain = branches.every((branch) => {
      const definition = isObject(branch) ? targetOf(branch) : undefined;
      return !definition || !module.isRecursive(definition);
    });
    const key = isPlain ? findDiscriminator(branches) : undefined;
    return key === undefined ? `z.xor(${options})` : `z.discriminatedUnion(${literal(key)}, ${options})`;
  }
  const [first, ...others] = schemaList(rest, "allOf") ?? [];
  if (first === undefined) return undefined;
  if (others.length > 0) rest.allOf = others;
  else delete rest.allOf;
  return module.print(first, hasHint);
}

function printMeta(meta: JsonObject): string {
  const keys = Object.keys(meta);
  if (keys.length === 0) return "";
  if (keys.length === 1 && typeof meta.description === "string")
    return `.describe(${literal(meta.description)})`;
  return `.meta(${jsonSource(meta)})`;
}
