import { isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import type { Member, SourceDocument } from "./document.ts";
import {
  type Comments,
  columnOf,
  extentOf,
  isBlockCollection,
  isMultiline,
  type Layout,
  openingComment,
} from "./layout.ts";
import { itemOrigins, memberOrigins, type Origins, type ResolveRef, withMergeSources } from "./origins.ts";

/** The text of one property or array item, without its comma. */
export interface PrintedMember extends Comments {
  text: string;
}

/** A string that needs no quotes, in YAML 1.1 as well as 1.2. */
const PLAIN_WORD = /^(?!(?:null|true|false|yes|no|on|off|y|n)$)[a-z_$][\w$-]*$/i;

/** Prints JSON or YAML to insert into a file. Moved or copied values keep their spelling, comments and key order. */
export class ValuePrinter {
  readonly document: SourceDocument;
  readonly #resolveRef: ResolveRef;

  constructor(document: SourceDocument, resolveRef: ResolveRef) {
    this.document = document;
    this.#resolveRef = resolveRef;
  }

  /** Prints the properties `keys` of `object`. `sources` are the values in the file that it was made from. */
  members(object: JsonObject, keys: string[], sources: Member[], layout: Layout): PrintedMember[] {
    const allSources = withMergeSources(sources, this.#resolveRef);
    const pieces = keys.map((key): PrintedMember => {
      const origins = memberOrigins(object, key, allSources);
      const member = origins.self;
      const name = member?.key === key ? this.#slice(member.start, member.keyEnd) : this.#key(key);
      const value = this.afterKey(object[key] as Json, origins, layout);
      return { ...this.#commentsOf(member, value, layout), text: `${name}:${value}` };
    });
    // A definition's comments are copied to where it is inlined.
    const [source] = sources;
    const target =
      isObject(source?.value) && !("$ref" in object) ? this.#resolveRef(source.value) : undefined;
    if (target) {
      const { above, trailing } = extentOf(this.document, target);
      const isOneLine = !isMultiline(this.#slice(target.start, target.end));
      const own = isOneLine ? trailing : openingComment(this.document, target);
      pieces[0]?.above.unshift(...above, ...(own ? [own] : []));
    }
    return pieces;
  }

  /** Prints a value, with the space or line break that separates it from its key. */
  afterKey(value: Json, origins: Origins, layout: Layout): string {
    const original = origins.self;
    if (!this.#isBlock(value, origins, layout)) return layout.gap + this.value(value, origins, layout);
    const inner = {
      ...layout,
      newLine: `${layout.newLine}${this.#stepBelow(original, value) ?? layout.step}`,
    };
    const comment = original && isBlockCollection(original) && openingComment(this.document, original);
    return `${comment ? ` ${comment}` : ""}${inner.newLine}${this.value(value, origins, inner)}`;
  }

  /** Prints a value without its key. For a YAML block, `layout` is the layout of the value's own members. */
  value(value: Json, origins: Origins, layout: Layout): string {
    const { self, sources } = origins;
    const isSame = self !== undefined && jsonEqual(self.value, value);
    const copy = isSame ? this.#copy(self, layout) : undefined;
    if (copy !== undefined) return copy;
    if (typeof value !== "object" || value === null) return this.#scalar(value);

    const isBlock = this.#isBlock(value, origins, layout);
    const newLine = layout.isBlock || !layout.newLine ? undefined : layout.newLine + layout.step;
    const inner = isBlock ? layout : { ...layout, isBlock, newLine };
    const from = isSame ? [self] : sources;
    const pieces = Array.isArray(value)
      ? this.#items(value, from, inner)
      : this.members(value, keysInOrder(value, self), from, inner);
    const body = join(pieces, inner, "line");
    if (isBlock) return body;
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    const pad = this.document.script?.hasBareKeys && open === "{" && body ? " " : "";
    return newLine && body
      ? `${open}${newLine}${body}${layout.newLine}${close}`
      : `${open}${pad}${body}${pad}${close}`;
  }

  #items(items: Json[], sources: Member[], layout: Layout): PrintedMember[] {
    const inner = layout.isBlock ? { ...layout, newLine: `${layout.newLine}  ` } : layout;
    return itemOrigins(items, sources).map((origins, index) => {
      const text = this.value(items[index] as Json, origins, inner);
      return {
        ...this.#commentsOf(origins.self, text, layout),
        text: layout.isBlock ? `- ${text}` : text,
      };
    });
  }

  /** A block's trailing comment belongs to its last member, and is printed with that member. */
  #commentsOf(member: Member | undefined, printed: string, layout: Layout): Comments {
    if (!member) return { above: [] };
    const { above, trailing } = extentOf(this.document, member);
    if (!trailing || isBlockCollection(member)) return { above };
    return layout.isBlock && isMultiline(printed) ? { above: [...above, trailing] } : { above, trailing };
  }

  /** The value's text in the file. Undefined if that text cannot safely be reused in `layout`. */
  #copy(member: Member, layout: Layout): string | undefined {
    const written = this.#slice(member.valueStart, member.end);
    const { syntax, text } = this.document;
    if (syntax === "yaml") {
      const hasProperties = /[!&]\S*\s+$/.test(
        this.#slice(Math.max(0, member.valueStart - 80), member.valueStart),
      );
      const mayHaveAlias = /^\*|^[[{].*[&*!]/s.test(written);
      if (written === "" || hasProperties || mayHaveAlias || isBlockCollection(member)) return undefined;
      if (!layout.isBlock && member.inBlock && /^[|>]|^[^"'[{].*[,[\]{}]/s.test(written)) return undefined;
    }
    if (!isMultiline(written)) return written;
    const { newLine } = layout;
    if (newLine === undefined || (syntax === "yaml" && !member.inBlock)) return undefined;
    const line = this.#slice(member.start - columnOf(text, member.start), member.start);
    const indent = syntax === "yaml" ? line.length : line.search(/\S|$/);
    return written.replace(
      new RegExp(`(?:\\r\\n?|\\n)[ \\t]{0,${indent}}(?=([\\r\\n])?)`, "g"),
      (_, blank) => (blank ? newLine.replace(/ +$/, "") : newLine),
    );
  }

  /** Whether to print a value as a YAML block (no brackets). A new list of scalars stays on one line. */
  #isBlock(value: Json, { self }: Origins, layout: Layout): boolean {
    if (!layout.isBlock || typeof value !== "object" || value === null) return false;
    if (Object.keys(value).length === 0) return false;
    if (self && jsonEqual(self.value, value) && this.#copy(self, layout) !== undefined) return false;
    if (self && isBlockCollection(self)) return true;
    return !Array.isArray(value) || value.some((item) => typeof item === "object" && item !== null);
  }

  /** How much further than its key the author indented a block. A list may not be indented at all. */
  #stepBelow(member: Member | undefined, value: Json): string | undefined {
    if (!member || !isBlockCollection(member)) return undefined;
    const { text } = this.document;
    const step = columnOf(text, member.valueStart) - columnOf(text, member.start);
    return step > 0 || (step === 0 && Array.isArray(value)) ? " ".repeat(step) : undefined;
  }

  #key(key: string): string {
    return this.document.script?.hasBareKeys && /^[a-z_$][\w$]*$/i.test(key) ? key : this.#scalar(key);
  }

  #scalar(value: Json): string {
    const { syntax, script, digits } = this.document;
    if (typeof value === "string" && script?.hasSingleQuotes && !/['"]/.test(value))
      return `'${JSON.stringify(value).slice(1, -1)}'`;
    if (typeof value === "string" && syntax === "yaml" && PLAIN_WORD.test(value)) return value;
    const isLarge = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    const literal = isLarge ? Object.values(digits ?? {}).find((each) => Number(each) === value) : undefined;
    return literal ?? JSON.stringify(value);
  }

  #slice(start: number, end: number): string {
    return this.document.text.slice(start, end);
  }
}

/** JavaScript sorts integer-like keys, so the order in the text is used where possible. */
function keysInOrder(object: JsonObject, original: Member | undefined): string[] {
  const keys = Object.keys(object);
  const written = new Set(original?.children().map(({ key }) => key));
  return keys.every((key) => written.has(key))
    ? [...written].filter((key) => Object.hasOwn(object, key))
    : keys;
}

/**
 * Joins printed members. `next` is what follows them: another member, the end of the line, or unknown text, which a
 * line comment must not hide. A one-line layout has no comments.
 */
export function join(pieces: PrintedMember[], layout: Layout, next: "member" | "line" | "unknown"): string {
  const { isBlock, newLine, gap } = layout;
  return pieces
    .map(({ above, text, trailing }, index) => {
      const isLast = index === pieces.length - 1 && next !== "member";
      if (newLine === undefined) return isLast ? text : `${text},${gap}`;
      const movesAbove = trailing !== undefined && isLast && next === "unknown";
      const comment = trailing && !movesAbove ? ` ${trailing}` : "";
      const lines = [...above, ...(movesAbove ? [trailing] : []), text].join(newLine);
      return isLast ? lines + comment : `${lines}${isBlock ? "" : ","}${comment}${newLine}`;
    })
    .join("");
}
