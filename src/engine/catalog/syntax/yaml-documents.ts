import { isMap, isSeq, type ParsedNode, parseAllDocuments, type YAMLError } from "yaml";
import { exceedsSizeLimit, MAX_SOURCE_BYTES, SOURCE_TOO_LARGE, TOO_DEEP } from "../limits.ts";
import { CatalogError } from "../types.ts";
import type { Member, SourceDocument } from "./document.ts";
import { createPositions } from "./lines.ts";
import { isMerge, keyOf, type YamlContext, yamlValue } from "./yaml-value.ts";

/** Parses the YAML documents of a file. `text` is the result of `yamlText(original)`. */
export function yamlDocuments(text: string, original: string): SourceDocument[] {
  if (exceedsSizeLimit(text, MAX_SOURCE_BYTES)) throw new CatalogError(SOURCE_TOO_LARGE);
  const positionAt = createPositions(original);
  const context: YamlContext = {
    positionAt,
    warnings: [],
    digits: undefined,
    bytes: 0,
    anchors: new Map(),
    targets: new Map(),
  };
  const parsed = parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false });
  return parsed.flatMap(({ contents, errors: [error] }) => {
    if (error) throw new CatalogError(yamlErrorMessage(error, text), positionAt(error.pos[0]));
    if (!contents) return [];
    context.digits = undefined;
    const value = yamlValue(contents, context);
    const root = memberOf(text, "", contents, contents, false);
    const warnings = context.warnings.splice(0);
    return [{ syntax: "yaml", original, text, value, digits: context.digits, root, warnings, positionAt }];
  });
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
  first: ParsedNode,
  node: ParsedNode | null,
  inFlow: boolean,
): Member {
  const children = (): Member[] | undefined => {
    if (isSeq(node))
      return node.items.map((item, i) => memberOf(text, String(i), item, item, node.flow === true));
    if (!isMap(node) || node.items.some(isMerge)) return undefined;
    return node.items.map((pair) => memberOf(text, keyOf(pair), pair.key, pair.value, node.flow === true));
  };
  const [start] = first.range;
  const end = endOf(text, node ?? first);
  const keyEnd = first === node ? start : endOf(text, first);
  return { key, start, keyEnd, valueStart: Math.min(node?.range[0] ?? end, end), end, inFlow, children };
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
