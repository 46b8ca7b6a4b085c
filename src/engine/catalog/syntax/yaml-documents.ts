import { isMap, isSeq, type ParsedNode, parseAllDocuments, stringify, type YAMLError } from "yaml";
import type { Json } from "../../json/value.ts";
import { TOO_DEEP } from "../limits.ts";
import { CatalogError } from "../types.ts";
import type { Member, SourceDocument } from "./document.ts";
import { createPositions, lineBreakOf } from "./lines.ts";
import { isMerge, keyOf, type YamlReading, yamlValue } from "./yaml-value.ts";

interface YamlMember extends Member {
  /** Whether it stands between brackets, where JSON is the way to write it. */
  inFlow: boolean;
}

/** The documents of `text`, which is `original` as `yamlText` gave it. */
export function yamlDocuments(text: string, original: string): SourceDocument[] {
  const positionAt = createPositions(original);
  const reading: YamlReading = { positionAt, warnings: [], bytes: 0, anchors: new Map(), targets: new Map() };
  const newLineLike = (like: Member): string =>
    lineBreakOf(original) + " ".repeat(positionAt(like.start).column - 1);
  const print = (key: string | null, value: Json, like: Member): string => {
    if (key === null) return JSON.stringify(value);
    if ((like as YamlMember).inFlow) return `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
    // Block scalars would take in the comments and blank lines that follow.
    const block = stringify(new Map([[key, value]]), {
      lineWidth: 0,
      blockQuote: false,
      aliasDuplicateObjects: false,
    });
    return block.trimEnd().replaceAll("\n", newLineLike(like));
  };
  const separator = (like: Member): string => ((like as YamlMember).inFlow ? ", " : newLineLike(like));

  return parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false }).flatMap(
    ({ contents, errors }) => {
      const [error] = errors;
      if (error) {
        throw new CatalogError(wordError(error, text), positionAt(error.pos[0]));
      }
      if (!contents) return [];
      const value = yamlValue(contents, reading);
      const root = memberOf(text, "", contents, contents, false);
      return [{ value, root, warnings: reading.warnings.splice(0), positionAt, print, separator }];
    },
  );
}

function wordError({ code, message, pos: [start, end] }: YAMLError, text: string): string {
  if (code === "RESOURCE_EXHAUSTION") return TOO_DEEP;
  const hint = text.slice(start, end).includes("\u00A0")
    ? " There is a no-break space here, which YAML takes for a letter."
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
): YamlMember {
  const children = (): Member[] | undefined => {
    if (isSeq(node))
      return node.items.map((item, i) => memberOf(text, String(i), item, item, node.flow === true));
    if (!isMap(node) || node.items.some(isMerge)) return undefined;
    return node.items.map((pair) => memberOf(text, keyOf(pair), pair.key, pair.value, node.flow === true));
  };
  return { key, start: first.range[0], end: endOf(text, node ?? first), children, inFlow };
}

/** The end of a node's last character. The library's range takes in the comments and line break after a block. */
function endOf(text: string, node: ParsedNode): number {
  if (isSeq(node) && !node.flow && node.items.length > 0) return endOf(text, node.items.at(-1) as ParsedNode);
  const pair = isMap(node) && !node.flow ? node.items.at(-1) : undefined;
  if (pair) return endOf(text, pair.value ?? pair.key);
  let end = node.range[1];
  while (/\s/.test(text[end - 1] ?? "")) end--;
  return end;
}
