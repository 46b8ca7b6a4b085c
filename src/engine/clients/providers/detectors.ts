import { isObject, type JsonObject } from "../../json/value.ts";
import { patternFeatures } from "../../schema/pattern-syntax.ts";
import { refsOf } from "../../schema/refs.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { isTypeless } from "../keywords.ts";
import { overLimit } from "../rejections.ts";
import type { ClientRule } from "../rule.ts";
import type { Clause, ViewDraft } from "../view-draft.ts";
import { codeList } from "../wording.ts";

/** Returns what is wrong with a subschema, as a clause, or nothing if it is fine. */
export type Detector = (node: JsonObject, view: ViewDraft) => Clause | false | undefined;

type Hook = (node: JsonObject, view: ViewDraft) => undefined;

/** A `tool` or `enter` hook that fails the request. */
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

/** For what only some models or endpoints reject. The simulated request goes through. */
export const mayReject = predicts("may reject the whole request");
export const onceRejected = predicts("rejected the whole request in older versions");

export const markUncertain: ClientRule["call"] = (call) => {
  call.isUncertain ||= call.predicted.length > 0;
};

export const rootNotObject: Detector = ({ type }) =>
  type !== "object" && (() => 'the root of this tool lacks `type: "object"`');

export const danglingRef: Detector = (node, view) =>
  typeof node.$ref === "string" &&
  !refsOf(view.tool.inputSchema).resolve(node) &&
  ((at) => `the \`$ref\` of ${at} has no target`);

export const bareObject: Detector = (node) =>
  node.type === "object" && !node.properties && ((at) => `${at} is an object with no \`properties\``);

/** `additionalProperties: {}` only says that an object is open. */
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

/** A `boolean` hook that fails the request over `true` or `false` under one of these keywords. */
export function rejectsBoolean(...keywords: string[]): ClientRule["boolean"] {
  return (view) =>
    keywords.includes(view.keyword)
      ? view.block((at) => `the schema of ${at} is \`true\` or \`false\``)
      : undefined;
}

export function toolsOver(limit: number, where = ""): ClientRule["catalog"] {
  return ({ length }) => {
    const excess = overLimit([length, limit, "tools"]);
    return excess && `the catalog has ${excess}${where}`;
  };
}

/** What a node's `$ref` leads to, or else the node. */
export function targetOf(node: JsonObject, view: ViewDraft): JsonObject {
  const target = refsOf(view.tool.inputSchema).resolve(node)?.schema;
  return isObject(target) ? target : node;
}

export const FEWER_TOOLS_ADVICE =
  "Let users choose a part of the tools, or merge related ones. Other servers' tools count too.";
export const PATTERN_ADVICE =
  "Publish the `format` or a description without the pattern, and check the value in the handler.";
