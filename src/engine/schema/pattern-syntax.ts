import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { Lru } from "../cache/lru.ts";
import { attempt } from "../errors.ts";
import { compilePattern } from "./pattern.ts";

/** The constructs that some other engine for regular expressions lacks. */
export type PatternFeature = "lookahead" | "lookbehind" | "backreference" | "word-boundary";

const parsed = new Lru<string, AST.Pattern | null>(1000);

/** The syntax tree of a pattern, in the mode in which it compiles. Undefined when it is no regular expression. */
export function parsePattern(pattern: string): AST.Pattern | undefined {
  return parsed.getOrCreate(pattern, () => parse(pattern)) ?? undefined;
}

function parse(pattern: string): AST.Pattern | null {
  const compiled = compilePattern(pattern);
  // Groups can be nested deeper than the parser's call stack.
  return (
    (compiled && attempt(() => new RegExpParser().parsePattern(pattern, 0, pattern.length, compiled))) ?? null
  );
}

export function patternFeatures(pattern: string): Set<PatternFeature> {
  const features = new Set<PatternFeature>();
  const tree = parsePattern(pattern);
  if (!tree) return features;
  visitRegExpAST(tree, {
    onAssertionEnter: ({ kind }) => {
      if (kind === "lookahead" || kind === "lookbehind") features.add(kind);
      if (kind === "word") features.add("word-boundary");
    },
    onBackreferenceEnter: () => features.add("backreference"),
  });
  return features;
}
