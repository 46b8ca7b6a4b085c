/** Findings on the calls and results that a log holds. Their `witness` is the recorded value. */

import { memoize } from "../cache/memoize.ts";
import type { Exchange, Recorded, Tool } from "../catalog/types.ts";
import { type ClientId, pin, productOf } from "../clients/ids.ts";
import { releasesOf } from "../clients/releases.ts";
import { SDK_2 } from "../clients/sdk/validators.ts";
import { sendCall } from "../clients/send.ts";
import { ARRIVED_AS_TEXT } from "../clients/steps/json-text.ts";
import type { Firing } from "../clients/types.ts";
import { outputSubschemaName } from "../clients/wording.ts";
import { rejectionIssues } from "../hosts/rejection-paths.ts";
import { joinPointer, type Path, valueAt, valueIn } from "../json/pointer.ts";
import { getChild, getOwn, type Json, type JsonObject, jsonEqual, tryParseJson } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { runCall } from "../pipeline/call.ts";
import { INPUT_REJECTED, OUTPUT_REJECTED } from "../pipeline/recorded.ts";
import { checkOutput, runResult } from "../pipeline/result.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { logOf } from "../rules/examples.ts";
import { defineRule, type Rule } from "../rules/rule.ts";
import { rootPosition, type ValuePosition } from "../samples/positions.ts";
import { describeIssue, type Issue, memberPath } from "../schema/issue.ts";
import { propertiesOf } from "../schema/walk.ts";
import { code, sentence, shorten } from "../text.ts";
import { firingFinding } from "./clients.ts";
import { createFinding } from "./create.ts";
import { statesRule, withoutValue } from "./described.ts";
import { identityOf, isSameFinding } from "./identity.ts";
import { versionsForResults, withOlderVersions } from "./older-versions.ts";
import { isPublicKey, redact } from "./redact.ts";
import type { Finding, LocatedFinding } from "./types.ts";

const invalidArgument = defineRule({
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
    "Publish the rule, or state it in the argument's description, in the words of the server's error. In a zod server, `check --inside` finds its line.",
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

const errorText = (result: JsonObject = {}): string =>
  result.isError ? String(valueAt(result, "/content/0/text")) : "";

/** A value whose keys are data can have any number of problems, and each takes a search for its redacted copy. */
const MAX_PROBLEMS = 50;

const rootOf = memoize(rootPosition);
const textOf = memoize((tool: Tool) => JSON.stringify(tool));
const quoted = (reason: string): string => shorten(reason.replace(/[`\s]+/g, " "), 200);

/** The last position on a path that the schema declares. `value` chooses among the branches of a union. */
function declaredAt(position: ValuePosition, [key, ...rest]: Path, value?: Json): ValuePosition {
  if (key === undefined) return position;
  const written = value === undefined ? undefined : position.variantFor(value);
  const child = (written ? [written] : position.variants)
    .map((variant) => position.below(variant, key))
    .find(({ merged, variants }) => merged.sources.length > 0 && variants.length > 0);
  return child ? declaredAt(child, rest, value === undefined ? value : getChild(value, key)) : position;
}

/** The first issue at each location in `schema`. An extra key is where it would be declared, unless it is private. */
function locateIssues(
  tool: Tool,
  schema: JsonObject,
  issues: Issue[],
  value?: Json,
): (Issue & { pointer: string })[] {
  const distinct = uniqueBy(issues, (issue) =>
    memberPath(issue)
      .filter((key) => typeof key === "string")
      .join("/"),
  );
  const located = distinct.slice(0, MAX_PROBLEMS).map((issue) => {
    const member = memberPath(issue);
    const { pointer, path } = declaredAt(rootOf(schema), member, value);
    const key = member[path.length];
    const isNamed = typeof key === "string" && isPublicKey(key, textOf(tool));
    return { ...issue, pointer: isNamed ? joinPointer(pointer, "properties", key) : pointer };
  });
  return uniqueBy(located, ({ pointer }) => pointer);
}

/** The issues that a server's error text has, each at its position in `schema`, or else at the root. */
function namedIssues(schema: JsonObject, reason: string): { text: string; at: ValuePosition }[] {
  const root = rootOf(schema);
  const issues = rejectionIssues(reason).map(({ text, paths }) => ({
    text,
    at: paths.map((path) => declaredAt(root, path)).find((each) => each !== root) ?? root,
  }));
  return uniqueBy(issues, ({ at }) => at.pointer);
}

/** Only the server could tell whether it rejects a redacted copy too, and its reason may quote the value. */
function serverFinding(
  rule: Rule,
  said: string,
  reason: string,
  { value, position }: Recorded,
  details: Partial<Finding> & { tool: string },
): LocatedFinding {
  const message = sentence(`${said}: ${quoted(reason)}`);
  const recorded = { count: 1, redacted: null, redactedMessage: sentence(said) };
  return { ...createFinding(rule, { ...details, message, witness: value }), position, recorded };
}

function replacedFindings({ tool }: PreparedTool, result: Recorded): LocatedFinding[] {
  const [, reason] = OUTPUT_REJECTED.exec(errorText(result.value)) ?? [];
  if (reason === undefined) return [];
  return namedIssues(tool.outputSchema ?? {}, reason).map(({ text, at: { pointer } }) => {
    const said = `The server sent an error in place of the handler's result, which fails ${outputSubschemaName(pointer)}`;
    return serverFinding(resultReplaced, said, text, result, { tool: tool.name, schema: "output", pointer });
  });
}

/** The server's own rejection of a call that the reference validator lets through. */
function rejectedFindings(
  { tool, validate }: PreparedTool,
  { call, result, error }: Exchange,
): LocatedFinding[] {
  const [, reason] = INPUT_REJECTED.exec(error ?? errorText(result?.value)) ?? [];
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
    const isStated =
      rule === hiddenRule &&
      !isEmpty &&
      isDescribed(tool, at, withoutValue(text, valueIn(call.value, at.path)));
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

function isDescribed(tool: Tool, at: ValuePosition, reason: string): boolean {
  const describedAt = ({ pointers }: ValuePosition): string[] =>
    pointers
      .map((pointer) => valueAt(tool.inputSchema, `${pointer}/description`))
      .filter((text) => typeof text === "string");
  // The description of an array also covers its items.
  const array = typeof at.path.at(-1) === "number" ? at.parent?.position : undefined;
  const members = at.variants.flatMap((variant) => variant.keys.map((key) => at.below(variant, key)));
  return statesRule(reason, {
    descriptions: [at, array ?? []].flat().flatMap(describedAt),
    around: [tool.description, ...members.flatMap(describedAt)],
    names: [...at.path.map(String), ...members.map(({ name }) => name)],
  });
}

type Detector = (value: JsonObject) => Promise<Finding[]>;

/** Each problem once, with its first recorded value and the number of values that have it. */
export async function recordedFindings(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  exchanges: readonly Exchange[],
): Promise<LocatedFinding[]> {
  const calls = exchanges.map(({ call }) => call);
  const findings = await findIn(prepared, calls, (args) => argumentFindings(prepared, clients, args));
  findings.push(...exchanges.flatMap((exchange) => rejectedFindings(prepared, exchange)));
  const results = exchanges.flatMap(({ result }) => result ?? []);
  findings.push(...results.flatMap((result) => replacedFindings(prepared, result)));
  const ofResults = (client: ClientId): Promise<LocatedFinding[]> =>
    findIn(prepared, results, (result) => resultFindings(prepared, client, result));
  for (const client of results.length > 0 ? clients : []) {
    const newest = await ofResults(client);
    findings.push(...(await withOlderVersions(newest, versionsForResults(client), ofResults)));
  }
  return findings;
}

async function findIn(
  prepared: PreparedTool,
  values: Recorded[],
  detect: Detector,
): Promise<LocatedFinding[]> {
  const found = new Map<string, LocatedFinding>();
  // An index in a message changes when the items before it are removed.
  const messageKey = (finding: Finding): string => identityOf(finding) + finding.message.replace(/\d+/g, "");
  for (const { value, position } of values) {
    for (const finding of await detect(value)) {
      const known = found.get(identityOf(finding))?.recorded;
      if (known) known.count++;
      if (known || found.size >= MAX_PROBLEMS) continue;
      // A copy keeps the required keys, or a client would name those first.
      const lacked = finding.schema === "output" && missingKeys(prepared, value);
      const shows = async (smaller: Json): Promise<boolean> =>
        (!lacked || missingKeys(prepared, smaller as JsonObject).every((key) => lacked.includes(key))) &&
        (await detect(smaller as JsonObject)).some((each) => messageKey(each) === messageKey(finding));
      const copy = (await redact(value, shows, textOf(prepared.tool))) as JsonObject | undefined;
      // A message names keys, which may be private too.
      const same = copy && (await detect(copy)).find((each) => isSameFinding(each, finding));
      const redacted = same ? copy : null;
      const recorded = { count: 1, redacted, redactedMessage: same?.message ?? sentence(finding.title) };
      found.set(identityOf(finding), { ...finding, position, recorded });
    }
  }
  return [...found.values()];
}

function missingKeys(prepared: PreparedTool, result: JsonObject): Path {
  const { issues } = checkOutput(prepared, result);
  return issues.flatMap((issue) => memberPath(issue).slice(issue.path.length));
}

async function resultFindings(
  prepared: PreparedTool,
  client: ClientId,
  result: JsonObject,
): Promise<Finding[]> {
  // The check of the schema already reports a tool that the client does not have.
  if ((await prepared.routedToolFor(client))?.view.blockedBy) return [];
  const { rejectedBy, lostBy, message, outcome } = await runResult(prepared, client, result);
  const firing = rejectedBy ?? lostBy;
  if (!firing) return [];
  const { tool } = prepared;
  const issues = firing.mismatches
    ? locateIssues(tool, tool.outputSchema ?? {}, firing.mismatches, result.structuredContent)
    : [{ pointer: firing.pointer, message }];
  return issues.map(({ pointer, message }) =>
    firingFinding(tool.name, client, firing, { pointer, message, witness: result, outcome }),
  );
}

async function argumentFindings(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  args: JsonObject,
): Promise<Finding[]> {
  const { rejection, receivedIssues, outcome } = await runCall(prepared, "spec", args);
  const findings: Finding[] = [];
  const { tool } = prepared;
  for (const issue of locateIssues(tool, tool.inputSchema, rejection?.issues ?? receivedIssues, args)) {
    const sender = await explainArgument(prepared, clients, args, String(issue.path[0]));
    const message = `A call reached the server in a form that its schema rejects: ${describeIssue(issue)}.`;
    const details = { tool: tool.name, pointer: issue.pointer, message, witness: args, outcome };
    const explained = sender && {
      message: `${message} That fits ${code(sender.firing.rule.id)}: ${sender.firing.message}`,
      advice: `Follow the advice for ${code(sender.firing.rule.id)} at this location, in a check with \`--client ${sender.client}\`.`,
      evidence: sender.firing.rule.evidence ?? [],
    };
    // Models write invalid calls now and then, and correct them.
    findings.push(createFinding(invalidArgument, { ...details, ...(explained ?? { severity: "warning" }) }));
  }
  return findings;
}

/** A client, in any version, that turns a valid value of this argument into the recorded one. */
async function explainArgument(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  args: JsonObject,
  name: string,
): Promise<{ client: ClientId; firing: Firing } | undefined> {
  const value = getOwn(args, name);
  const meant = typeof value === "string" ? tryParseJson(value) : JSON.stringify(value);
  if (meant === undefined) return undefined;
  const intended = { ...args, [name]: meant };
  if (prepared.validate(intended).issues.some(({ path }) => path[0] === name)) return undefined;
  const older = clients.flatMap((id) => releasesOf(productOf(id)).map((release) => pin(id, release)));
  for (const client of [...clients, ...older.reverse()]) {
    const routed = await prepared.routedToolFor(client);
    const { sent, firings = [] } = routed ? sendCall(routed, intended) : {};
    const firing = firings.find(({ path }) => path?.[0] === name);
    if (sent && firing && jsonEqual(sent[name], value)) return { client, firing };
    // A rule that rests on reports only predicts the text, and does not change a call.
    const ofText = routed?.steps
      .flatMap(({ stage }) => stage.rules)
      .filter(({ errors }) => errors === ARRIVED_AS_TEXT);
    const predicted = routed?.view.firings.find(
      ({ rule, path }) => path?.[0] === name && ofText?.some(({ id }) => id === rule.id),
    );
    if (predicted && typeof value === "string") return { client, firing: predicted };
  }
  return undefined;
}
