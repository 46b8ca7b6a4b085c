import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  parseAllDocuments,
  type YAMLError,
} from "yaml";
import { getOrCreate, once } from "../../cache/memoize.ts";
import { isRounded } from "../../json/digits.ts";
import { joinPointer } from "../../json/pointer.ts";
import { getChild, isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { MAX_CATALOG_BYTES, MAX_DEPTH, TOO_DEEP } from "../limits.ts";
import { CatalogError, type CatalogProblem } from "../types.ts";
import { type Member, type SourceDocument, sourceFile } from "./document.ts";
import { duplicateKey, MAX_WARNINGS, unsafeNumber } from "./warnings.ts";
import { yamlText } from "./yaml-text.ts";

/** Parses the YAML documents of a file. The library's `toJS` limits neither depth nor the expanded size of aliases. */
export function yamlDocuments(original: string): SourceDocument[] {
  const file = sourceFile(original, yamlText(original));
  const { text, positionAt } = file;
  const anchors = new Map<string, ParsedNode>();
  // The target of each alias is recorded on first use, because a later anchor may reuse the name.
  const targets = new Map<ParsedNode, ParsedNode | undefined>();
  // A lower bound on the JSON size of the values read so far.
  let bytes = 0;
  let lost: Pick<SourceDocument, "digits" | "problems">;

  /** A node as JSON, with aliases written out. `isCopy` is true below an alias. */
  const read = (node: ParsedNode | null, pointer: string, depth: number, isCopy: boolean): Json => {
    if (node === null) return null;
    const reject = (message: string): never => {
      throw new CatalogError(message, positionAt(node.range[0]));
    };
    const warn = (warning: CatalogProblem): void => {
      if (!isCopy && lost.problems.length < MAX_WARNINGS) lost.problems.push(warning);
    };
    bytes += isScalar(node) && typeof node.value === "string" ? node.value.length + 3 : 3;
    if (bytes > MAX_CATALOG_BYTES)
      reject("With its aliases written out, the catalog is larger than the limit of 32 MB.");
    if (isAlias(node)) {
      const target = getOrCreate(targets, node, () => anchors.get(node.source));
      if (!target) return reject(`The alias \`*${node.source}\` has no anchor before it.`);
      if (target.range[1] > node.range[0])
        reject(`The alias \`*${node.source}\` lies inside its own anchor; use \`$ref\` for recursion.`);
      return read(target, pointer, depth, true);
    }
    if (node.anchor && !isCopy) anchors.set(node.anchor, node);
    if (!isMap(node) && !isSeq(node)) {
      const { value, source } = node;
      if (value === null || typeof value === "string" || typeof value === "boolean") return value;
      // A value that JSON lacks, such as a date or `.inf`, is kept as a string.
      if (typeof value !== "number" || !Number.isFinite(value)) return source;
      const literal = jsonLiteral(source);
      if (isRounded(literal)) {
        lost.digits ??= {};
        lost.digits[pointer] ??= literal;
        warn(unsafeNumber(literal, positionAt(node.range[0])));
      }
      return value;
    }
    if (depth >= MAX_DEPTH) reject(TOO_DEEP);
    const readChild = (child: ParsedNode | null, ...key: string[]): Json =>
      read(child, joinPointer(pointer, ...key), depth + 1, isCopy);
    if (isSeq(node)) return node.items.map((item, index) => readChild(item, String(index)));

    const object: JsonObject = {};
    const written = new Set<string>();
    for (const pair of node.items) {
      if (isMerge(pair)) {
        const merged = [readChild(pair.value)].flat().filter(isObject).flatMap(Object.entries);
        for (const [key, value] of merged) if (!Object.hasOwn(object, key)) setOwn(object, key, value);
        continue;
      }
      const key = keyOf(pair);
      setOwn(object, key, readChild(pair.value, key));
      if (!isScalar(pair.key)) reject("A key of this mapping is not plain text, so JSON cannot hold it.");
      if (written.has(key)) warn(duplicateKey(key, positionAt(pair.key.range[0])));
      written.add(key);
      bytes += key.length + 3;
    }
    return object;
  };

  const parsed = parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false });
  return parsed.flatMap(({ contents, errors: [error] }) => {
    if (error) throw new CatalogError(yamlErrorMessage(error, text), positionAt(error.pos[0]));
    if (!contents) return [];
    lost = { problems: [] };
    const root = memberOf(text, "", read(contents, "", 0, false), contents, contents, true);
    return [{ ...file, ...lost, syntax: "yaml", root }];
  });
}

function keyOf({ key }: Pair): string {
  return isScalar(key) ? (key.source ?? String(key.value)) : String(key);
}

function isMerge({ key }: Pair): boolean {
  return isScalar(key) && key.type === "PLAIN" && key.source === "<<";
}

/** YAML also writes a number in hexadecimal or octal, with a `+`, with leading zeros or with a bare point. */
function jsonLiteral(source: string): string {
  if (/^0[xo]/.test(source)) return BigInt(source).toString();
  return source
    .replace(/^\+?(-?)0*(?=\d)/, "$1")
    .replace(/\.(?!\d)/, "")
    .replace(/^\+?(-?)\./, "$10.");
}

function yamlErrorMessage({ code, message, pos: [start, end] }: YAMLError, text: string): string {
  if (code === "RESOURCE_EXHAUSTION") return TOO_DEEP;
  const hint = text.slice(start, end).includes("\u00A0")
    ? " There is a no-break space here, which YAML does not treat as a space."
    : "";
  return `This is not valid YAML: ${message}.${hint}`;
}

/** `first` is the key of a pair, or the item itself. */
function memberOf(
  text: string,
  key: string,
  value: Json,
  first: ParsedNode,
  node: ParsedNode | null,
  inBlock: boolean,
): Member {
  const children = once(() => {
    if (!isSeq(node) && (!isMap(node) || node.items.some(isMerge))) return [];
    const childAt = (name: string, from: ParsedNode, child: ParsedNode | null): Member =>
      memberOf(text, name, getChild(value, name) ?? null, from, child, !node.flow);
    return isSeq(node)
      ? node.items.map((item, index) => childAt(String(index), item, item))
      : node.items.map((pair) => childAt(keyOf(pair), pair.key, pair.value));
  });
  const [start] = first.range;
  const end = endOf(text, node ?? first);
  const keyEnd = first === node ? start : endOf(text, first);
  const valueStart = Math.min(node?.range[0] ?? end, end);
  return { key, value, start, keyEnd, valueStart, end, inBlock, children };
}

/** The end of a node's last character. The library's range includes the comments and line break after a block. */
function endOf(text: string, node: ParsedNode): number {
  if (isSeq(node) && !node.flow && node.items.length > 0) return endOf(text, node.items.at(-1) as ParsedNode);
  const pair = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  if (pair) return endOf(text, pair.value ?? pair.key);
  let end = node.range[1];
  while (/\s/.test(text[end - 1] ?? "")) end--;
  return end;
}
