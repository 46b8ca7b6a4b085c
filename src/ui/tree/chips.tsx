import { createContext, type ReactNode, use } from "react";
import type { TreeSide } from "../../engine/diff/types.ts";

/** A small label in a row. `kind` is a JSON type or a flag, and decides its style. */
interface Chip {
  text: string;
  kind: string;
  /** True for a type that follows from the schema, but is not declared. */
  isImplied?: boolean;
}

const UNION_WORDS = { oneOf: "one of", anyOf: "any of", allOf: "all of" };

/** A subschema's types and flags. The row shows these texts, and the search looks in them. */
export function chipsOf(side: TreeSide): Chip[] {
  const { types, arrayType, typeDeclared, union, ref, cycle, dangling, required } = side;
  const refWords = dangling ? "missing $ref" : cycle ? "↻ repeats" : "$ref";
  return [
    union && { text: UNION_WORDS[union], kind: "union" },
    ...(types ?? []).map((kind) => ({
      text: (kind === "array" && arrayType) || kind,
      kind,
      isImplied: !typeDeclared,
    })),
    !types && !dangling && { text: "no type", kind: "untyped" },
    types?.length === 0 && { text: "nothing", kind: "nothing" },
    ref !== null && { text: `${refWords} ${ref}`, kind: dangling ? "dangling" : "ref" },
    required && { text: "required", kind: "required" },
  ].filter((chip) => !!chip);
}

/** A key that is equal for two subschemas with the same chips, whether or not they use `$ref`. */
export function chipsKey({ types, arrayType, typeDeclared, union, required }: TreeSide): string {
  return JSON.stringify([types, arrayType, typeDeclared, union, required]);
}

/** A chip that only repeats `name` is left out. */
export function TypeChips({ side, name }: { side: TreeSide; name?: string }): ReactNode {
  return chipsOf(side)
    .filter(({ text }) => text !== name)
    .map(({ text, kind, isImplied }) => (
      <span key={text} className="chip" data-kind={kind} title={isImplied ? "Not declared" : undefined}>
        <Highlighted text={text} />
      </span>
    ));
}

export const SearchContext = createContext<RegExp | null>(null);

/** A text in which the matches of the tree's search are marked. */
export function Highlighted({ text }: { text: string }): ReactNode {
  const search = use(SearchContext);
  if (!search) return text;
  return text
    .split(new RegExp(`(${search.source})`, search.flags))
    .map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
