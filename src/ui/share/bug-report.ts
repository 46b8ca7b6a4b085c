import { BLANK_CASE, type Case, type Versions } from "../../case/case.ts";
import { GITHUB_COMMENT_LIMIT } from "../../case/length.ts";
import type { Tool } from "../../engine/catalog/types.ts";
import { CLIENT_LABELS } from "../../engine/clients/ids.ts";
import { codeBlock, codeSpan, inertMessage } from "../../engine/formats/markdown-text.ts";
import type { Digits } from "../../engine/json/digits.ts";
import { joinPointer, splitPointer } from "../../engine/json/pointer.ts";
import { getOwn, isObject, type Json } from "../../engine/json/value.ts";
import type { CallResult } from "../../engine/pipeline/types.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import { printJson } from "../widgets/print-json.ts";
import { isLocal } from "./local-link.ts";

export interface CallFacts {
  /** The smallest case with this result. */
  state: Case;
  result: CallResult;
  link: string;
}

interface ReportFacts extends CallFacts {
  schemas: Inspection;
  versions: Versions;
  /** Another tool, which takes this one down with it. */
  blockedBy?: { tool: Tool; pointer: string };
}

/** So that all the parts together leave most of a comment for the link. */
const LONGEST_PART = 3000;

/** Markdown that fits a GitHub comment: what was expected and what came, the schema at fault, and the link. */
export function bugReport(facts: ReportFacts): string {
  const { state, result, versions, link } = facts;
  const evidence = new Map(result.firings.map(({ rule }) => [rule.id, rule.evidence]));
  const write = (reproduction: string): string =>
    `${[
      `### A call to ${codeSpan(clip(state.tool ?? "", 200))} is ${result.outcome}`,
      `**Expected:** ${expectation(result)}`,
      `**Got:** ${inertMessage(clip(result.message))}`,
      `Converter ${codeSpan(state.converter)}, client ${CLIENT_LABELS[result.client]} (simulated, ${result.certainty})${changedOptions(state)}.`,
      ...callParts(result),
      ...schemaParts(facts),
      ...Object.values(state.code).flatMap((code) => part("**Own code**", code, "ts")),
      ...[...evidence].map(
        ([id, sources]) => `Rule ${codeSpan(id)}: ${sources.map(({ url }) => `<${url}>`).join(", ")}`,
      ),
      reproduction,
      `Wiretype ${versions.wiretype}, zod ${versions.zod}, MCP SDK ${versions.sdk}`,
    ].join("\n\n")}\n`;

  const local = isLocal(link)
    ? ` The link points at ${new URL(link).hostname}: to open it elsewhere, paste it into any Wiretype page.`
    : "";
  const linked = write(`[Open this case in Wiretype](<${link}>).${local}`);
  return linked.length <= GITHUB_COMMENT_LIMIT
    ? linked
    : write("The case is too large for a link here. Its file, `wiretype-case.json`, opens in Wiretype.");
}

function expectation({ intendedValid }: CallResult): string {
  return intendedValid === false
    ? "the call is invalid by the source schema, so the server refuses it."
    : "the handler gets the call as the model wrote it.";
}

function changedOptions(state: Case): string {
  return (["sdk", "danglingRefs", "oneOf", "serverName"] as const)
    .filter((option) => state[option] !== BLANK_CASE[option])
    .map((option) => `, ${codeSpan(`${option}: ${clip(String(state[option]), 200)}`)}`)
    .join("");
}

function callParts({ refusal, digits, ...call }: CallResult): string[] {
  const [wrote, went, got] = (["intended", "sent", "received"] as const).map((step) =>
    textOf(call[step], digits?.[step]),
  );
  return [
    ...part("**The model wrote**", wrote),
    ...part("**The client sent**", went === wrote ? undefined : went),
    ...part("**The server answered**", refusal?.text, "text"),
    ...part("**The handler got**", got === went ? undefined : got),
  ];
}

function schemaParts({ state, result, schemas, blockedBy }: ReportFacts): string[] {
  if (blockedBy) {
    const title = `**Schema of ${codeSpan(clip(blockedBy.tool.name, 200))}**, which blocks this tool,`;
    return excerpt(title, blockedBy.tool.inputSchema, blockedBy.pointer);
  }
  const pointer = faultPointer(result, schemas);
  return [
    ...excerpt("**Source schema**", schemas.source, pointer),
    ...(state.converter === "none"
      ? excerpt(`**Model view in ${CLIENT_LABELS[result.client]}**`, schemas.view?.schema, pointer)
      : excerpt("**Published schema**", schemas.published, pointer)),
  ];
}

/** Where the tool was stopped, or else the argument that came to harm. */
function faultPointer(
  { refusal, changes, receivedIssues }: CallResult,
  { failure, view }: Inspection,
): string {
  const stop = failure ?? view?.blockedBy;
  if (stop) return stop.pointer;
  const [harmed] = [...(refusal?.issues ?? []), ...changes, ...receivedIssues];
  const keys = (harmed?.path ?? []).flatMap((key) =>
    typeof key === "number" ? "items" : ["properties", key],
  );
  return joinPointer("", ...keys);
}

/** The subschema at a pointer, or the nearest one around it. */
function excerpt(title: string, schema: Json | undefined, pointer: string): string[] {
  if (schema === null || schema === undefined) return [];
  let nearest = { value: schema as Json, pointer: "" };
  let value: Json | undefined = schema;
  const keys = splitPointer(pointer);
  for (const [index, key] of keys.entries()) {
    value = Array.isArray(value) ? value[Number(key)] : isObject(value) ? getOwn(value, key) : undefined;
    if (isObject(value) && key !== "properties")
      nearest = { value, pointer: joinPointer("", ...keys.slice(0, index + 1)) };
  }
  return part(
    `${title} at ${nearest.pointer ? codeSpan(clip(nearest.pointer, 500)) : "its root"}`,
    textOf(nearest.value),
  );
}

function textOf(value: Json, digits?: Digits): string | undefined {
  return value === null ? undefined : printJson(value, digits).text;
}

function part(title: string, text: string | undefined, language = "json"): string[] {
  return text === undefined ? [] : [title, codeBlock(clip(text), language)];
}

function clip(text: string, length = LONGEST_PART): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length)} … (${(text.length - length).toLocaleString("en-US")} more characters)`;
}
