/** The hooks and the parts of rules that several providers share. */

import type { JsonObject } from "../../json/value.ts";
import { toolLimit } from "../../rules/examples.ts";
import { COMBINATORS } from "../../schema/walk.ts";
import type { Details } from "../firing.ts";
import { type ClientRule, hasAny, type RulePart } from "../rule.ts";
import type { ViewDraft } from "../view-draft.ts";
import { codeList } from "../wording.ts";
import type { Detector } from "./detectors.ts";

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
    if (clause) view.report((at) => `${verb}, because ${clause(at)}`);
  };

/** Like `rejects`, but only reports the problem, because only some models or endpoints reject it. */
export const mayReject = predicts("may reject the whole request");
/** For a rule that was removed in a known release. */
export const rejectedUntil = (removed: string): ((problem: Detector) => Hook) =>
  predicts(`rejected the whole request until ${removed}`);
export const onceRejected = predicts("rejected the whole request in older versions");

export const PATTERN_ADVICE =
  "Publish the `format` or a description without the pattern, and check the value in the handler.";

export function rejectRootKeywords(keywords: readonly string[]): ClientRule["tool"] {
  return (schema, view) => {
    const found = keywords.filter((keyword) => keyword in schema);
    if (found.length === 0) return undefined;
    const details: Details = hasAny(schema, COMBINATORS)
      ? {}
      : { cause: "unsupported-keyword", keywords: found };
    return view.block(`the root of this tool has ${codeList(found)}`, details);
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
  tool: rejects(({ type }) => type !== "object" && (() => 'the root of this tool lacks `type: "object"`')),
} satisfies RulePart;

export function toolCountLimit(limit: number, where = ""): Omit<ClientRule, "id" | "title"> {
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
export function booleanRejected(...keywords: string[]): Omit<ClientRule, "id" | "title"> {
  return {
    cause: "boolean-schema",
    harm: "request-refused",
    boolean: (view) =>
      keywords.includes(view.keyword)
        ? view.block((at) => `the schema of ${at} is \`true\` or \`false\``)
        : undefined,
  };
}
