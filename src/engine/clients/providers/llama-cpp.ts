import { STRINGS, UNANCHORED } from "../../rules/common-examples.ts";
import { cite, reported, reproduced } from "../../rules/evidence.ts";
import { args, STRING } from "../../rules/examples.ts";
import { MAY_REJECT } from "../drafts.ts";
import { hasAny, hasType, keywordSet } from "../keywords.ts";
import { rejections } from "../rejections.ts";
import type { Stage } from "../stage.ts";
import { type Detector, danglingRef, isAnchored, lookaround, rejects, typeless } from "./detectors.ts";
import { booleanRejected, lacksType, unknownWhere } from "./parts.ts";

const CONVERTER = cite(
  "source-read",
  "ggml-org/llama.cpp/blob/011c6c3c305634c65886cf7f32805907f667590c/common/json-schema-to-grammar.cpp",
  "2026",
);
const PATTERNS_FIXED = reproduced("ggml-org/llama.cpp/pull/26939", "fixed in 2026-08");
const MAXIMA_FIXED = reproduced("ggml-org/llama.cpp/pull/26613", "maxima fixed in 2026-08");
const BAD_GRAMMAR = /failed to parse grammar/;
const MAX_REPETITIONS = 2000;

/** Finds a lower or an upper bound on a length that is `limit` or more. */
const largeBound =
  (side: "min" | "max", limit: number): Detector =>
  (node) => {
    // The grammar ignores the length of a string that has one of these keywords.
    const isText = hasType(node, "string") && !hasAny(node, ["const", "enum", "pattern"]);
    const bounds = [...(isText ? [`${side}Length`] : []), ...(node.items ? [`${side}Items`] : [])];
    const keyword = bounds.find((each) => typeof node[each] === "number" && node[each] >= limit);
    return (
      keyword !== undefined &&
      ((at) => `${at} has \`${keyword}: ${node[keyword]}\`, which is too many repetitions for its grammar`)
    );
  };

/** A past rule is a note, but builds from the six months before the modelled one still have these problems. */
const RECENTLY_FIXED = { severity: "warning" } as const;

const RULES = rejections([
  {
    id: "llama-cpp/large-bound",
    ...RECENTLY_FIXED,
    cause: "large-bound",
    title: "A large maximum failed the request",
    summary:
      "A `maxLength` or `maxItems` above 2,000 was too large until 2026-08, and one of exactly 2,000 until 2026-09. It now counts as no limit.",
    errors: [BAD_GRAMMAR, /exceeds sane defaults/],
    evidence: [
      reported("ggml-org/llama.cpp/issues/25746", "b10034, 2026-07"),
      reported("openclaw/openclaw/issues/117070", "2026"),
      reported("firecrawl/firecrawl/issues/4512", "LM Studio, 2026-09"),
      MAXIMA_FIXED,
      reproduced("ggml-org/llama.cpp/pull/28469", "exactly 2,000 fixed in 2026-09"),
    ],
    versions: { removed: "2026-09" },
    examples: args({ ...STRINGS, maxItems: 2000 }, { ...STRINGS, maxItems: 100 }),
    enter(node, view) {
      const isAtLimit = [node.maxLength, node.maxItems].includes(MAX_REPETITIONS);
      const effect = isAtLimit ? undefined : "rejected the whole request until 2026-08";
      return rejects(largeBound("max", MAX_REPETITIONS), effect)(node, view);
    },
  },
  {
    id: "llama-cpp/large-minimum",
    cause: "large-bound",
    title: "A large minimum fails the request",
    summary:
      "A `minLength` or `minItems` may be at most 2,000. For a top-level string it depends on the model's call format.",
    errors: [BAD_GRAMMAR, /exceeds sane defaults/],
    evidence: [MAXIMA_FIXED],
    examples: args({ ...STRINGS, minItems: 2001 }, { ...STRINGS, minItems: 100 }),
    enter(node, view) {
      const isTopLevelText = view.topProperty !== undefined && hasType(node, "string");
      const effect = isTopLevelText ? MAY_REJECT : undefined;
      return rejects(largeBound("min", MAX_REPETITIONS + 1), effect)(node, view);
    },
  },
  {
    id: "llama-cpp/unsupported-ref",
    cause: "unfollowed-ref",
    title: "A `$ref` to the root, an anchor or an `$id` fails the request",
    advice: "Put the target under `$defs`, and refer to it as `#/$defs/NAME`.",
    errors: [/Unsupported ref:/, /only references into the same document are supported/],
    examples: args({ ...STRINGS, items: { $ref: "#" } }, STRINGS),
    enter: rejects(
      (node, view) =>
        typeof node.$ref === "string" &&
        !/^(#\/|https:\/\/)/.test(node.$ref) &&
        !danglingRef(node, view) &&
        ((at) => `the \`$ref\` of ${at} does not start with \`#/\``),
    ),
  },
  {
    id: "llama-cpp/dangling-ref",
    cause: "dangling-ref",
    title: "A dangling `$ref` fails the request",
    errors: [
      /Error resolving ref (?<value>#[\w$/.~%-]*):/,
      /Unsupported ref:/,
      /JSON schema error at .{1,300}: cannot resolve \$ref/,
    ],
    enter: rejects(danglingRef),
  },
  {
    id: "llama-cpp/boolean-schema",
    ...booleanRejected("properties", "items", "anyOf", "oneOf"),
    severity: "warning",
    title: "`true` or `false` as the schema of a property, of `items` or of a branch fails the request",
    errors: [
      /Unrecognized schema: (?:true|false)/,
      /JSON schema error at .{1,300}: schema must be an object/,
    ],
  },
  {
    id: "llama-cpp/unanchored-pattern",
    ...RECENTLY_FIXED,
    cause: "advanced-pattern",
    title: "Until 2026-08, a `pattern` that did not start with `^` and end with `$` failed the request",
    advice: "Anchor the pattern at both ends, with `.*` where any text is allowed.",
    errors: [/Pattern must start with '\^' and end with/],
    evidence: [reported("containers/kubernetes-mcp-server/issues/758", "2026-02"), PATTERNS_FIXED],
    versions: { removed: "2026-08" },
    examples: UNANCHORED,
    enter: rejects(
      ({ pattern }) =>
        typeof pattern === "string" &&
        !isAnchored(pattern) &&
        ((at) => `the \`pattern\` of ${at} does not start with \`^\` and end with \`$\``),
    ),
  },
  {
    id: "llama-cpp/pattern-syntax",
    ...RECENTLY_FIXED,
    cause: "advanced-pattern",
    title: "Until 2026-08, `\\d`, `\\w`, `\\s` or a lookaround in a `pattern` failed the request",
    advice: "Write a class such as `[0-9]` for each shorthand, or check the value in the handler alone.",
    errors: [BAD_GRAMMAR, /error parsing grammar: unknown escape/],
    evidence: [reported("ggml-org/llama.cpp/issues/27580", "2026-08"), PATTERNS_FIXED],
    versions: { removed: "2026-08" },
    examples: args({ ...STRING, pattern: "^\\d+$" }, { ...STRING, pattern: "^[0-9]+$" }),
    enter: rejects((node, view) => {
      if (typeof node.pattern !== "string" || !isAnchored(node.pattern)) return false;
      const shorthand = node.pattern.match(/\\./gs)?.find((escaped) => /[dwsb]/i.test(escaped));
      return shorthand ? (at) => `the \`pattern\` of ${at} has \`${shorthand}\`` : lookaround(node, view);
    }),
  },
  {
    id: "llama-cpp/typeless",
    cause: "untyped",
    title: "A schema with only annotations, or only `not`, failed the request",
    errors: [/Unrecognized schema: \{(?:"description":"(?<value>[^"]{1,200})")?/],
    evidence: [reported("ggml-org/llama.cpp/issues/14227", "2025"), CONVERTER],
    versions: { removed: "unknown" },
    enter: rejects(
      (node, view) =>
        Object.keys(node).length > 0 &&
        !hasAny(node, ["const", "enum", "properties", "items", "prefixItems", "pattern"]) &&
        typeless(node, view),
    ),
  },
]);

export const llamaCpp: Stage = {
  label: "llama.cpp",
  kind: "provider",
  version: "2026-09",
  about:
    "Its server, and LM Studio, which runs it. Both turn every tool's schema into one grammar. Many smaller bounds can add up to a rejection too, which is not modelled.",
  evidence: [CONVERTER],
  rules: RULES,
  certainty: unknownWhere(lacksType),
  enters: keywordSet("properties items prefixItems additionalProperties anyOf oneOf allOf $defs definitions"),
};
