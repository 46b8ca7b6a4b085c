import { isAlias, isMap, isScalar, isSeq, type Pair, type ParsedNode, type Scalar } from "yaml";
import type { Digits } from "../../json/digits.ts";
import { joinPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { MAX_CATALOG_BYTES, MAX_DEPTH, TOO_DEEP } from "../limits.ts";
import { CatalogError, type Position } from "../types.ts";
import type { SyntaxWarning } from "./document.ts";
import { duplicateKey, MAX_WARNINGS, unsafeNumber } from "./warnings.ts";

type YamlPair = Pair<ParsedNode, ParsedNode | null>;

/** State for reading one file. The library's `toJS` limits neither depth nor the expanded size of aliases. */
export interface YamlContext {
  positionAt(offset: number): Position;
  warnings: SyntaxWarning[];
  /** The exact text of the large numbers in the document that is being read. */
  digits: Digits | undefined;
  /** A lower bound on the JSON size of the values read so far. */
  bytes: number;
  anchors: Map<string, ParsedNode>;
  /** The target of each alias, recorded on first use, because a later anchor may reuse the name. */
  targets: Map<ParsedNode, ParsedNode>;
}

export function keyOf({ key }: YamlPair): string {
  return isScalar(key) ? (key.source ?? String(key.value)) : String(key);
}

export function isMerge({ key }: YamlPair): boolean {
  return isScalar(key) && key.type === "PLAIN" && key.source === "<<";
}

/** A node as JSON, with aliases written out. `isCopy` is true below an alias. */
export function yamlValue(
  node: ParsedNode | null,
  context: YamlContext,
  pointer = "",
  depth = 0,
  isCopy = false,
): Json {
  if (node === null) return null;
  const reject = (message: string): never => {
    throw new CatalogError(message, context.positionAt(node.range[0]));
  };
  context.bytes += isScalar(node) && typeof node.value === "string" ? node.value.length + 3 : 3;
  if (context.bytes > MAX_CATALOG_BYTES)
    reject("With its aliases written out, the catalog is larger than the limit of 32 MB.");
  if (isAlias(node)) {
    const target = context.targets.get(node) ?? context.anchors.get(node.source);
    if (!target) return reject(`The alias \`*${node.source}\` has no anchor before it.`);
    if (target.range[1] > node.range[0])
      reject(`The alias \`*${node.source}\` lies inside its own anchor; use \`$ref\` for recursion.`);
    context.targets.set(node, target);
    return yamlValue(target, context, pointer, depth, true);
  }
  if (node.anchor && !isCopy) context.anchors.set(node.anchor, node);
  const warn = (warning: SyntaxWarning | undefined): void => {
    if (warning && !isCopy && context.warnings.length < MAX_WARNINGS) context.warnings.push(warning);
  };
  if (!isMap(node) && !isSeq(node)) {
    const literal = Number.isFinite(node.value) ? jsonLiteral(node.source) : "";
    const warning = unsafeNumber(literal, node.range[0]);
    if (warning) {
      context.digits ??= {};
      context.digits[pointer] ??= literal;
    }
    warn(warning);
    return scalarValue(node);
  }
  if (depth >= MAX_DEPTH) reject(TOO_DEEP);
  const read = (child: ParsedNode | null, ...key: string[]): Json =>
    yamlValue(child, context, joinPointer(pointer, ...key), depth + 1, isCopy);
  if (isSeq(node)) return node.items.map((item, index) => read(item, String(index)));

  const object: JsonObject = {};
  const written = new Set<string>();
  for (const pair of node.items) {
    const value = isMerge(pair) ? read(pair.value) : read(pair.value, keyOf(pair));
    if (isMerge(pair)) {
      for (const merged of [value].flat().filter(isObject)) mergeInto(object, merged);
      continue;
    }
    if (!isScalar(pair.key)) reject("A key of this mapping is not plain text, so JSON cannot hold it.");
    const key = keyOf(pair);
    if (written.has(key)) warn(duplicateKey(key, pair.key.range[0]));
    written.add(key);
    context.bytes += key.length + 3;
    setOwn(object, key, value);
  }
  return object;
}

/** YAML also writes a number in hexadecimal or octal, with a `+`, with leading zeros or with a bare point. */
function jsonLiteral(source: string): string {
  if (/^0[xo]/.test(source)) return BigInt(source).toString();
  return source
    .replace(/^\+?(-?)0*(?=\d)/, "$1")
    .replace(/\.(?!\d)/, "")
    .replace(/^\+?(-?)\./, "$10.");
}

function mergeInto(object: JsonObject, merged: JsonObject): void {
  for (const [key, value] of Object.entries(merged))
    if (!Object.hasOwn(object, key)) setOwn(object, key, value);
}

/** A value that JSON lacks, such as a date or `.inf`, is kept as a string. */
function scalarValue({ value, source }: Scalar.Parsed): Json {
  const isJson =
    value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  return isJson ? (value as Json) : source;
}
