/** The hooks and the parts of rules that several providers share. */

import { memoize } from "../../cache/memoize.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { toolLimit } from "../../rules/examples.ts";
import { COMBINATORS, propertiesOf, walkSchema } from "../../schema/walk.ts";
import { codeList } from "../../text.ts";
import type { Details } from "../firing.ts";
import { hasAny, isTypeless } from "../keywords.ts";
import type { ClientRule, RulePart, Stage } from "../stage.ts";
import { rejects } from "./detectors.ts";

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
  certainty: "unknown",
  call(call) {
    call.isUncertain ||= call.predicted.length > 0;
  },
} satisfies RulePart;

export const ROOT_NOT_OBJECT = {
  cause: "root-not-object",
  title: "A root that is not an object fails the request",
  tool: rejects(({ type }) => type !== "object" && 'the root of this tool lacks `type: "object"`'),
} satisfies RulePart;

export function toolCountLimit(limit: number, where = ""): RulePart {
  return {
    cause: "large-catalog",
    advice: "Let users choose a part of the tools, or merge related ones. Other servers' tools count too.",
    examples: toolLimit(limit),
    catalog({ length }) {
      const excess = overLimit([length, limit, "tools"]);
      return excess && `the catalog has ${excess}${where}`;
    },
  };
}

/** `true` or `false` under one of these keywords fails the request. */
export function booleanRejected(...keywords: string[]): RulePart {
  return {
    cause: "boolean-schema",
    boolean: (view) =>
      keywords.includes(view.keyword)
        ? view.block((at) => `the schema of ${at} is \`true\` or \`false\``)
        : undefined,
  };
}

/** For a provider: a call is `unknown` if the schema has a subschema that its documentation does not cover. */
export function unknownWhere(isUndocumented: (node: Json) => boolean): Stage["certainty"] {
  const hasUndocumented = memoize((schema: JsonObject) => {
    let found =
      schema.type !== "object" || Object.keys(propertiesOf(schema)).some((key) => /[^\w.-]/.test(key));
    walkSchema(schema, (node, pointer) => {
      found ||= pointer !== "" && !pointer.endsWith("/additionalProperties") && isUndocumented(node);
    });
    return found;
  });
  return (call) => (hasUndocumented(call.tool.inputSchema) ? "unknown" : "inferred");
}

export function lacksType(node: Json): boolean {
  return !isObject(node) || isTypeless(node);
}
