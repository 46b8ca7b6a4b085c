import { isObject, listOf } from "../../json/value.ts";
import { POINT, ROOT_UNION, TUPLE, UNANCHORED } from "../../rules/common-examples.ts";
import { cite, reported } from "../../rules/evidence.ts";
import { args, input, NULL } from "../../rules/examples.ts";
import { hasAny, keywordSet } from "../keywords.ts";
import { rejections } from "../rejections.ts";
import type { Stage } from "../stage.ts";
import { unionOf } from "../steps/branches.ts";
import { emptyChoice, isAnchored, rejects, targetOf, tuple } from "./detectors.ts";
import { booleanRejected, lacksType, toolCountLimit, unknownWhere } from "./parts.ts";

const DOCS = cite(
  "vendor-docs",
  "https://docs.x.ai/developers/model-capabilities/text/structured-outputs",
  "2026",
);

/** The keywords that can allow keys in an object. */
const KEY_SOURCES = keywordSet("properties additionalProperties patternProperties anyOf oneOf allOf $ref");

const RULES = rejections([
  {
    id: "xai/root-union",
    cause: "root-union",
    title: "A root union fails the request",
    summary:
      'Each branch of a root `anyOf` or `oneOf` needs `type: "object"`, even one that only lists `required`.',
    errors: [/tool parameter root must be an object type/],
    evidence: [
      reported("can1357/oh-my-pi/issues/8698", "2026-08"),
      reported("lidge-jun/opencodex/issues/122", "2026-07"),
      reported("yvgude/lean-ctx/issues/1397", "2026-07"),
    ],
    examples: { ...ROOT_UNION, flags: input({ ...POINT, anyOf: [{ required: ["x"] }] }) },
    tool: rejects(
      (root, view) =>
        unionOf(root).some(
          (branch) => !isObject(branch) || (branch.type ?? targetOf(branch, view).type) !== "object",
        ) && 'a branch of the union at the root of this tool lacks `type: "object"`',
    ),
  },
  {
    id: "xai/rejected-shape",
    cause: "unsupported-keyword",
    title: "A shape fails the request",
    summary:
      "A draft-07 tuple, an empty `enum` or `anyOf`, `minContains` and `maxContains` fail the request.",
    advice: "Write `prefixItems` for a tuple, and leave the others out.",
    examples: TUPLE,
    enter(node, view): undefined {
      const [listed, empty] = [tuple(node, view), emptyChoice(node, view)];
      if (listed) view.block(listed, { cause: "tuple" });
      else if (empty) view.block(empty, { cause: "unsatisfiable" });
      else if (hasAny(node, ["minContains", "maxContains"]))
        view.block((at) => `${at} has \`minContains\` or \`maxContains\``);
    },
  },
  {
    id: "xai/boolean-schema",
    ...booleanRejected("properties"),
    title: "`true` or `false` as a property fails the request",
  },
  {
    id: "xai/null-in-enum",
    cause: "non-string-enum",
    title: "Null in an `enum` fails the request",
    advice: "Take null out of the `enum`, and allow it in a branch of an `anyOf`.",
    evidence: [reported("tailcallhq/forgecode/pull/2809", "2026-04")],
    examples: args({ enum: ["a", null] }, { anyOf: [{ enum: ["a"] }, NULL] }),
    enter: rejects(
      (node) => listOf(node.enum).includes(null) && ((at) => `the \`enum\` of ${at} holds null`),
    ),
  },
  {
    id: "xai/closed-by-default",
    cause: "bare-object",
    harm: "model-misled",
    title: "An object with no properties can only be empty",
    summary:
      "Calls always follow the schema, and `additionalProperties` is false unless it is given, so the model can put no key in a free-form object.",
    advice: "Add `additionalProperties: true`, or declare the properties.",
    examples: args({ type: "object" }, { type: "object", additionalProperties: true }),
    enter: (node, view) =>
      view.keyword !== "" && node.type === "object" && !hasAny(node, KEY_SOURCES)
        ? view.report((at) => `treats ${at} as closed, so the model can only leave it empty`)
        : undefined,
  },
  {
    id: "xai/whole-string-pattern",
    cause: "advanced-pattern",
    harm: "model-misled",
    title: "A `pattern` must match the whole string, also where JSON Schema lets it match a part",
    advice: "Anchor the pattern at both ends, with `.*` where any text is allowed.",
    examples: UNANCHORED,
    enter({ pattern }, view): undefined {
      if (typeof pattern === "string" && !isAnchored(pattern))
        view.report((at) => `matches the whole of ${at} against a \`pattern\` that is not anchored`);
    },
  },
  {
    id: "xai/tool-count",
    ...toolCountLimit(200),
    title: "Too many tools may fail the request",
    summary: "The documented limit is 200 tools in a request. Grok 4.5 was seen to take 350.",
    errors: [/Maximum tools limit reached/],
    evidence: [
      reported("router-for-me/CLIProxyAPI/issues/5214", "2026-08"),
      reported("github/copilot-cli/issues/4836", "2026-09"),
    ],
    certainty: "unknown",
  },
]);

export const xai: Stage = {
  label: "xAI API",
  kind: "provider",
  version: "2026-09",
  about: "The API of the Grok models, which always forces calls to follow the schema.",
  evidence: [DOCS],
  rules: RULES,
  certainty: unknownWhere(lacksType),
};
