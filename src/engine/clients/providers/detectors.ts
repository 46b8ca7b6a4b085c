import { isObject, type JsonObject } from "../../json/value.ts";
import type { Rule } from "../../rules/rule.ts";
import { patternFeatures } from "../../schema/pattern-syntax.ts";
import { refsOf } from "../../schema/refs.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { code, codeList } from "../../text.ts";
import { because, type Clause, MAY_REJECT, type ViewDraft } from "../drafts.ts";
import { isTypeless } from "../keywords.ts";
import type { Hook } from "../stage.ts";

/** Returns the words for what is wrong with a subschema, or a falsy value if nothing is. */
export type Detector = (node: JsonObject, view: ViewDraft) => Clause | string | false | undefined;

/** What a rule reports in place of blocking, if its rejection is unconfirmed or only older versions have it. */
function effectOf({ certainty, versions }: Rule): string | undefined {
  if (versions?.removed === "unknown") return "rejected the whole request in older versions";
  if (versions?.removed) return `rejected the whole request until ${versions.removed}`;
  return certainty === "unknown" ? MAY_REJECT : undefined;
}

/** Makes a `tool` or `enter` hook that blocks the tool if the detector finds a problem, or only reports `effect`. */
export function rejects(detect: Detector, effect?: string): Hook {
  return (node, view) => {
    const reason = detect(node, view);
    if (!reason) return;
    const instead = effect ?? effectOf(view.rule);
    return instead ? view.report(because(instead, reason)) : view.block(reason);
  };
}

export const missingItems = ({ items }: JsonObject): Clause | false =>
  !items && ((at) => `${at} is an array with no \`items\``);

export const formatOutside = (known: ReadonlySet<string>, { format }: JsonObject): Clause | false =>
  typeof format === "string" && !known.has(format) && ((at) => `${at} has the \`format\` ${code(format)}`);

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
  if (!node.required) return false;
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
