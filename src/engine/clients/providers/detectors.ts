import { isObject, type JsonObject } from "../../json/value.ts";
import { BOOLEAN_SCHEMA, UNTYPED_ROOT } from "../../rules/common-examples.ts";
import { toolLimit } from "../../rules/examples.ts";
import { patternFeatures } from "../../schema/pattern-syntax.ts";
import { refsOf } from "../../schema/refs.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../../schema/walk.ts";
import { isTypeless } from "../keywords.ts";
import { type ClientRule, hasAny, type RulePart } from "../rule.ts";
import type { Clause, ViewDraft } from "../view-draft.ts";
import { codeList } from "../wording.ts";

/** Returns the words for what is wrong with a subschema, or a falsy value if nothing is. */
export type Detector = (node: JsonObject, view: ViewDraft) => Clause | false | undefined;

type Hook = (node: JsonObject, view: ViewDraft) => undefined;

/** Makes a `tool` or `enter` hook that rejects the request if the detector finds a problem. */
export const rejects =
  (problem: Detector): Hook =>
  (node, view) => {
    const clause = problem(node, view);
    if (clause) view.block(clause);
  };

const predicts =
  (verb: string) =>
  (problem: Detector): Hook =>
  (node, view) => {
    const clause = problem(node, view);
    if (clause) view.predict((at) => `${verb}, because ${clause(at)}`);
  };

/** Like `rejects`, but only reports the problem, because only some models or endpoints reject it. */
export const mayReject = predicts("may reject the whole request");
/** For a rule that was removed in a known release. */
export const rejectedUntil = (removed: string): ((problem: Detector) => Hook) =>
  predicts(`rejected the whole request until ${removed}`);
export const onceRejected = predicts("rejected the whole request in older versions");

export const danglingRef: Detector = (node, view) =>
  typeof node.$ref === "string" &&
  !refsOf(view.tool.inputSchema).resolve(node) &&
  ((at) => `the \`$ref\` of ${at} has no target`);

export const bareObject: Detector = (node) =>
  node.type === "object" && !node.properties && ((at) => `${at} is an object with no \`properties\``);

/** Finds a subschema with no type. It skips `additionalProperties`, where `{}` only means that the object is open. */
export const typeless: Detector = (node, view) =>
  isTypeless(node) && view.keyword !== "additionalProperties" && ((at) => `${at} has no \`type\``);

export const tuple: Detector = ({ items }) =>
  Array.isArray(items) && ((at) => `the \`items\` of ${at} is a list`);

export const undeclaredRequired: Detector = (node) => {
  const absent = requiredOf(node).filter((name) => !Object.hasOwn(propertiesOf(node), name));
  return absent.length > 0 && ((at) => `${at} requires ${codeList(absent)} without declaring it`);
};

export const lookaround: Detector = ({ pattern }) => {
  if (typeof pattern !== "string" || !pattern.includes("(?")) return false;
  const found = (["lookahead", "lookbehind"] as const).find((each) => patternFeatures(pattern).has(each));
  return found && ((at) => `the \`pattern\` of ${at} has a ${found}`);
};

export const emptyChoice: Detector = (node) => {
  const keyword = ["enum", "anyOf"].find((each) => Array.isArray(node[each]) && node[each].length === 0);
  return keyword !== undefined && ((at) => `the \`${keyword}\` of ${at} is empty`);
};

export const isAnchored = (pattern: string): boolean => pattern.startsWith("^") && pattern.endsWith("$");

/** What a node's `$ref` leads to, or else the node. */
export function targetOf(node: JsonObject, view: ViewDraft): JsonObject {
  const target = refsOf(view.tool.inputSchema).resolve(node)?.schema;
  return isObject(target) ? target : node;
}

export const PATTERN_ADVICE =
  "Publish the `format` or a description without the pattern, and check the value in the handler.";

export function rejectRootKeywords(keywords: readonly string[]): ClientRule["tool"] {
  return (schema, view) => {
    const found = keywords.filter((keyword) => keyword in schema);
    if (found.length === 0) return undefined;
    if (!hasAny(schema, COMBINATORS)) view.because("unsupported-keyword").over(found);
    return view.block(() => `the root of this tool has ${codeList(found)}`);
  };
}

/** The first count that is over its limit, in words. */
export function overLimit(...counts: [count: number, limit: number, what: string][]): string | undefined {
  const over = counts.find(([count, limit]) => count > limit);
  return over && `${over[0]} ${over[2]} where the limit is ${over[1]}`;
}

/** For a rejection with weak evidence. The simulated request goes through, and the outcome of its calls is unknown. */
export const UNCONFIRMED_REJECTION = {
  harm: "request-refused",
  certainty: "unknown",
  call(call) {
    call.isUncertain ||= call.predicted.length > 0;
  },
} satisfies RulePart;

export const ROOT_NOT_OBJECT = {
  cause: "root-not-object",
  harm: "request-refused",
  title: "A root that is not an object fails the request",
  examples: UNTYPED_ROOT,
  tool: rejects(({ type }) => type !== "object" && (() => 'the root of this tool lacks `type: "object"`')),
} satisfies RulePart;

export function toolCountLimit(limit: number, where = ""): Omit<ClientRule, "id" | "evidence" | "title"> {
  return {
    cause: "large-catalog",
    harm: "request-refused",
    advice: "Let users choose a part of the tools, or merge related ones. Other servers' tools count too.",
    examples: toolLimit(limit),
    catalog({ length }) {
      const excess = overLimit([length, limit, "tools"]);
      return excess && `the catalog has ${excess}${where}`;
    },
  };
}

/** `true` or `false` under one of these keywords fails the request. */
export function booleanRejected(...keywords: string[]): Omit<ClientRule, "id" | "evidence" | "title"> {
  return {
    cause: "boolean-schema",
    harm: "request-refused",
    examples: BOOLEAN_SCHEMA,
    boolean: (view) =>
      keywords.includes(view.keyword)
        ? view.block((at) => `the schema of ${at} is \`true\` or \`false\``)
        : undefined,
  };
}
