/** Findings on the calls that failed in a log. */

import type { Exchange, Recorded, Tool } from "../catalog/types.ts";
import { SDK_2 } from "../clients/sdk/validators.ts";
import { outputSubschemaName } from "../clients/wording.ts";
import { rejectionIssues } from "../hosts/rejection-paths.ts";
import { formatPath } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { errorOf, INPUT_REJECTED, OUTPUT_REJECTED, RESULT_MALFORMED } from "../pipeline/recorded.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { logOf } from "../rules/examples.ts";
import { defineRule, type Rule } from "../rules/rule.ts";
import type { ValuePosition } from "../samples/positions.ts";
import { propertiesOf } from "../schema/walk.ts";
import { sentence, shorten } from "../text.ts";
import { createFinding } from "./create.ts";
import { descriptionsAt, relatesKeys, statesRule, withoutValue } from "./described.ts";
import { namedIssues } from "./recorded-locations.ts";
import type { Finding, LocatedFinding } from "./types.ts";

export const invalidArgument = defineRule({
  id: "recorded/invalid-argument",
  cause: "recorded-argument",
  harm: "call-broken",
  title: "An argument reached the server in a form that its schema rejects",
  advice:
    "No simulated client explains this, so the model probably wrote it. Accept this form too, or say in the argument's description what it takes and record again.",
  examples: { flags: { text: logOf({ value: 1 }) }, passes: { text: logOf({ value: "a" }) } },
});

const errorResult = (text: string): JsonObject => ({ isError: true, content: [{ type: "text", text }] });

const hiddenRule = defineRule({
  id: "recorded/hidden-rule",
  cause: "hidden-rule",
  harm: "model-misled",
  title: "The server rejected a call that its published schema allows",
  advice:
    "Publish the rule, or state it in the description of the argument or the tool, in the words of the server's error. In a zod server, `check --inside` finds its line.",
  examples: {
    flags: { text: logOf({ value: "a" }, errorResult("Invalid arguments for tool my_tool: value: No id")) },
    passes: { text: logOf({ value: "a" }, errorResult("No such note.")) },
  },
});

const resultReplaced = defineRule({
  id: "recorded/result-replaced",
  cause: "result-mismatch",
  harm: "result-refused",
  title: "The server's SDK sent an error in place of the handler's result",
  advice: "Make the handler return what the output schema says, or change that schema.",
  examples: {
    flags: { text: logOf({}, errorResult("Output validation error: no `id`")) },
    passes: { text: logOf({}, errorResult("No such note.")) },
  },
});

const resultMalformed = defineRule({
  id: "recorded/result-malformed",
  cause: "malformed-result",
  harm: "result-refused",
  title: "The server's SDK sent an error in place of a malformed result",
  advice:
    'Return an object such as `{ content: [{ type: "text", text: JSON.stringify(data) }] }`. A `text` is a string, an image\'s `data` is bare base64, and `structuredContent` is an object.',
  examples: {
    flags: { text: logOf({}, { code: -32602, message: "Invalid tools/call result: no object" }, "error") },
    passes: { text: logOf({}, { code: -32603, message: "No such note." }, "error") },
  },
});

const noAnswer = defineRule({
  id: "recorded/no-answer",
  cause: "no-answer",
  harm: "call-broken",
  title: "The log has neither a result nor an error for a call",
  advice:
    "Make the call again, and see whether the handler hangs, ends the process or returns nothing. If you stopped the call yourself, delete its line from the log.",
  examples: { flags: { text: logOf({}) }, passes: { text: logOf({}, { content: [] }) } },
});

const quoted = (reason: string): string => shorten(reason.replace(/[`\s]+/g, " "), 200);

/** Only the server could tell whether it rejects a redacted copy too, and its reason may quote the value. */
function serverFinding(
  rule: Rule,
  said: string,
  reason: string | undefined,
  { value, position }: Recorded,
  details: Partial<Finding> & { tool: string },
): LocatedFinding {
  const message = sentence(reason === undefined ? said : `${said}: ${quoted(reason)}`);
  const recorded = { count: 1, redacted: null, redactedMessage: sentence(said) };
  return { ...createFinding(rule, { ...details, message, witness: value }), position, recorded };
}

const ZOD_DATETIME =
  "Return the time with its zone, as `toISOString()` does. zod's `datetime()` takes only `Z`, unless you pass it `{ offset: true }`.";

export function replacedFindings({ tool }: PreparedTool, result: Recorded): LocatedFinding[] {
  const [, reason] = OUTPUT_REJECTED.exec(errorOf({ result })) ?? [];
  if (reason === undefined) return [];
  return namedIssues(tool.outputSchema ?? {}, reason).map(({ text, at: { pointer } }) => {
    const said = `The server sent an error in place of the handler's result, which fails ${outputSubschemaName(pointer)}`;
    const advice = /Invalid (?:ISO )?datetime/.test(text) && { advice: ZOD_DATETIME };
    return serverFinding(resultReplaced, said, text, result, {
      tool: tool.name,
      schema: "output",
      pointer,
      ...advice,
    });
  });
}

/** The log lacks the handler's result, so the example is the call. */
export function malformedFindings({ tool }: PreparedTool, { call, error = "" }: Exchange): LocatedFinding[] {
  const [, reason] = RESULT_MALFORMED.exec(error) ?? [];
  if (reason === undefined) return [];
  const [{ text = reason, paths: [path] = [] } = {}] = rejectionIssues(reason);
  const issue = path?.length ? `${text} at ${formatPath(path)}` : text;
  return [serverFinding(resultMalformed, resultMalformed.title, issue, call, { tool: tool.name })];
}

/** A warning, since the user may have stopped the call. */
export function unansweredFindings(
  { tool }: PreparedTool,
  { call, isUnanswered }: Exchange,
): LocatedFinding[] {
  if (!isUnanswered) return [];
  return [serverFinding(noAnswer, noAnswer.title, undefined, call, { tool: tool.name, severity: "warning" })];
}

/** The server's own rejection of a call that the reference validator lets through. */
export function rejectedFindings(
  { tool, validate }: PreparedTool,
  { call, result, error }: Exchange,
): LocatedFinding[] {
  const [, reason] = INPUT_REJECTED.exec(errorOf({ error, result })) ?? [];
  const verdict = reason && validate(call.value);
  if (!verdict || verdict.valid === false) return [];
  // The reference validator ignores `format`, which the model does see.
  const breaksFormat = SDK_2.failures(tool.inputSchema, call.value)?.some(
    ({ keyword }) => keyword === "format",
  );
  const rule = verdict.valid && !breaksFormat ? hiddenRule : invalidArgument;
  const isEmpty = Object.keys(propertiesOf(tool.inputSchema)).length === 0;
  const said = isEmpty
    ? "The tool is published with no parameters, but the server rejected a call"
    : rule.title;
  return namedIssues(tool.inputSchema, reason).map(({ text, at }) => {
    const isStated = rule === hiddenRule && !isEmpty && isDescribed(tool, at, withoutValue(text, call.value));
    return serverFinding(rule, said, text, call, {
      tool: tool.name,
      pointer: at.pointer,
      severity: isStated ? "info" : "warning",
      ...(isStated && {
        advice: "A description seems to state this rule. If it does, nothing needs to change.",
      }),
    });
  });
}

/** The refinement may be on any object around the value that its error names, and be described there. */
function isDescribed(tool: Tool, at: ValuePosition, reason: string): boolean {
  const parent = at.parent?.position;
  const membersOf = (position: ValuePosition): { key: string; description: string }[] =>
    position.variants.flatMap((variant) =>
      variant.keys.map((key) => ({
        key,
        description: descriptionsAt(tool, position.below(variant, key)).join(" "),
      })),
    );
  const above = ({ parent }: ValuePosition): string[] =>
    parent ? [...descriptionsAt(tool, parent.position), ...above(parent.position)] : [];
  // The description of an array also covers its items.
  const own = parent && typeof at.path.at(-1) === "number" ? [at, parent] : [at];
  const members = membersOf(at);
  return statesRule(reason, {
    descriptions: own.flatMap((position) => descriptionsAt(tool, position)),
    around: [tool.description, ...above(at), ...members.map(({ description }) => description)],
    names: [...at.path.map(String), ...members.map(({ key }) => key)],
    hasKeyRule: relatesKeys(parent && members.length === 0 ? membersOf(parent) : members, tool.description),
  });
}
