/** What changed in a tool apart from its schemas. */

import type { Tool } from "../../catalog/types.ts";
import { isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { releases, tool } from "../../rules/examples.ts";
import { ruleKind } from "../../rules/rule.ts";
import { code } from "../../text.ts";
import { callBroken } from "./calls.ts";
import type { ChangeLog, Deprecation } from "./change-log.ts";

/** `safe` is the value of each hint that lets a client take less care. MCP's default is the other value. */
const SAFETY_HINTS = [
  { name: "readOnlyHint", safe: true, promise: "only reads" },
  { name: "destructiveHint", safe: false, promise: "destroys nothing", isAboutWrites: true },
  { name: "idempotentHint", safe: true, promise: "can be repeated", isAboutWrites: true },
  { name: "openWorldHint", safe: false, promise: "reaches nothing outside" },
];

function hintsOf({ extras }: Tool): JsonObject {
  return isObject(extras?.annotations) ? extras.annotations : {};
}

/** The rules that compare two releases of a tool. A change is a sentence in two parts: what changed, and how. */
const reviewRules = ruleKind<(before: Tool, after: Tool) => { subject: string; predicate: string }[]>();

reviewRules.define({
  id: "review/hint-lost",
  cause: "changed-behaviour",
  harm: "none",
  severity: "warning",
  title: "A safety hint is lost",
  advice: "Keep the hint if it still holds, or announce the change to the tool's callers.",
  examples: releases(
    tool({ annotations: { readOnlyHint: true } }),
    tool(),
    tool({ annotations: { readOnlyHint: true, title: "Read" } }),
  ),
  detect: lostHints,
});

function lostHints(before: Tool, after: Tool): { subject: string; predicate: string }[] {
  const [was, is] = [hintsOf(before), hintsOf(after)];
  const isReadOnly = was.readOnlyHint === true || is.readOnlyHint === true;
  return SAFETY_HINTS.filter(
    ({ name, safe, isAboutWrites }) =>
      was[name] === safe && is[name] !== safe && !(isAboutWrites && isReadOnly),
  ).map(({ name, safe, promise }) => ({
    subject: code(name),
    predicate: `is no longer \`${safe}\`, so a client can no longer assume that the tool ${promise}`,
  }));
}

export function reviewMembers(log: ChangeLog, before: Tool, after: Tool): void {
  for (const rule of reviewRules.all)
    for (const { subject, predicate } of rule.detect(before, after)) log.report(rule, subject, predicate);
  const [wasTask, isTask] = [taskSupportOf(before), taskSupportOf(after)];
  if (wasTask !== isTask) reviewTaskSupport(log, wasTask, isTask);
  if (before.description !== after.description)
    log.describe("the tool", before.description, after.description);
  const [wasDeprecated, isDeprecated] = [deprecationOf(before), deprecationOf(after)];
  log.deprecate("the tool", wasDeprecated, isDeprecated);
  const reported = [
    lostHints(before, after).length > 0 && "annotations",
    wasTask !== isTask && "execution",
    wasDeprecated !== isDeprecated && "deprecated",
  ];
  for (const name of Object.keys({ ...before.extras, ...after.extras })) {
    if (!reported.includes(name) && !jsonEqual(before.extras?.[name], after.extras?.[name]))
      log.patch(`the tool's ${code(name)} changed`);
  }
}

/** MCP has no member for this, so the mark is accepted wherever a server can put it. */
function deprecationOf({ extras }: Tool): Deprecation {
  const parents = [extras, extras?.annotations, extras?._meta];
  return parents.some((parent) => isObject(parent) && parent.deprecated === true) ? "deprecated" : undefined;
}

function taskSupportOf({ extras }: Tool): Json {
  return (isObject(extras?.execution) ? extras.execution.taskSupport : undefined) ?? "forbidden";
}

function reviewTaskSupport(log: ChangeLog, was: Json, is: Json): void {
  const change = `is now ${code(JSON.stringify(is))}, not ${code(JSON.stringify(was))}`;
  if (is === "optional") log.minor(`\`taskSupport\` ${change}`);
  else {
    const call = is === "required" ? "a call that is not a task" : "a call as a task";
    log.report(callBroken, "`taskSupport`", `${change}, so ${call} is no longer supported`);
  }
}
