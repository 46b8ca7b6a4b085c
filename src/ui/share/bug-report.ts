import { BLANK_CASE, type Case, type Versions } from "../../case/case.ts";
import { GITHUB_COMMENT_LIMIT } from "../../case/length.ts";
import type { Tool } from "../../engine/catalog/types.ts";
import { clientLabel, pin } from "../../engine/clients/ids.ts";
import type { Firing } from "../../engine/clients/types.ts";
import { codeBlock, codeSpan, inertMessage } from "../../engine/formats/markdown-text.ts";
import type { Digits } from "../../engine/json/digits.ts";
import { joinPointer, splitPointer, valueAt } from "../../engine/json/pointer.ts";
import { isObject, type Json } from "../../engine/json/value.ts";
import type { CallResult, ResultVerdict } from "../../engine/pipeline/types.ts";
import { withCommas } from "../../engine/text.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import { isResult, type PayloadVerdict } from "../compute/results.ts";
import { SETUP_OPTIONS } from "../compute/setup.ts";
import { printJson } from "../widgets/print-json.ts";
import { isLocal } from "./local-link.ts";

export interface CallFacts {
  /** The smallest case with this result. */
  state: Case;
  result: PayloadVerdict;
  link: string;
}

interface ReportFacts extends CallFacts {
  schemas: Inspection;
  versions: Versions;
  /** For a pasted server, the only part of its file that the report shows. */
  registration?: string;
  /** Another tool whose schema makes the client reject this one too. */
  blockedBy?: { tool: Tool; firing: Firing };
}

/** The limit for each section of the report, so that most of a GitHub comment is left for the link. */
const MAX_PART_LENGTH = 3000;

/** Markdown that fits a GitHub comment: the expected and the actual outcome, the relevant schema, and the link. */
export function bugReport(facts: ReportFacts): string {
  const { state, result, versions, link } = facts;
  const server = state.code["own-server"];
  const firings = isResult(result) ? [result.rejectedBy ?? result.lostBy ?? []].flat() : result.firings;
  const evidence = new Map(firings.map(({ rule }) => [rule.id, rule.evidence]));
  const write = (reproduction: string): string =>
    `${[
      `### ${isResult(result) ? "A result of" : "A call to"} ${codeSpan(truncate(state.tool ?? "", 200))} is ${result.outcome}`,
      `**Expected:** ${expectation(result)}`,
      `**Got:** ${inertMessage(truncate(result.message))}`,
      `Converter ${codeSpan(state.converter)}, client ${clientLabel(pin(result.client))} (simulated, ${result.certainty})${changedOptions(state)}.`,
      ...(isResult(result) ? resultParts(result) : callParts(result)),
      ...schemaParts(facts),
      ...(server === undefined
        ? Object.values(state.code).flatMap((code) => part("**Own code**", code, "ts"))
        : part("**Registration**", facts.registration, "ts")),
      ...[...evidence].map(
        ([id, sources]) => `Rule ${codeSpan(id)}: ${sources.map(({ url }) => `<${url}>`).join(", ")}`,
      ),
      reproduction,
      `Wiretype ${versions.wiretype}, zod ${versions.zod}, MCP SDK ${versions.sdk}`,
    ].join("\n\n")}\n`;

  const local = isLocal(link)
    ? ` The link points at ${new URL(link).hostname}: to open it elsewhere, paste it into any Wiretype page.`
    : "";
  const published =
    server === undefined ? "" : " It holds the published schema and no code, so its verdict may differ.";
  const linked = write(`[Open this case in Wiretype](<${link}>).${published}${local}`);
  return linked.length <= GITHUB_COMMENT_LIMIT
    ? linked
    : write("The case is too large for a link here. Its file, `wiretype-case.json`, opens in Wiretype.");
}

function expectation(result: PayloadVerdict): string {
  if (isResult(result)) return "the result fits the output schema, and reaches the model.";
  return result.intendedValid === false
    ? "the source schema rejects the call."
    : "the handler gets the call as the model wrote it.";
}

function changedOptions(state: Case): string {
  return SETUP_OPTIONS.filter((option) => state[option] !== BLANK_CASE[option])
    .map((option) => `, ${codeSpan(`${option}: ${truncate(String(state[option]), 200)}`)}`)
    .join("");
}

function callParts({ rejection, digits, ...call }: CallResult): string[] {
  const [intendedText, sentText, receivedText] = (["intended", "sent", "received"] as const).map((step) =>
    textOf(call[step], digits?.[step]),
  );
  return [
    ...part("**The model wrote**", intendedText),
    ...part("**The client sent**", sentText === intendedText ? undefined : sentText),
    ...part("**The server answered**", rejection?.text, "text"),
    ...part("**The handler got**", receivedText === sentText ? undefined : receivedText),
  ];
}

function resultParts({ stage, thrown, digits, ...result }: ResultVerdict): string[] {
  const [returnedText, sentText, receivedText] = (["returned", "sent", "given"] as const).map((step) =>
    textOf(result[step], digits?.[step]),
  );
  const isServerStage = stage === "server";
  return [
    ...part("**The handler returned**", returnedText),
    ...part("**The server sent**", isServerStage || sentText === returnedText ? undefined : sentText),
    ...part(isServerStage ? "**The server answered**" : "**The client threw**", thrown || undefined, "text"),
    ...part("**The model was given**", receivedText === sentText ? undefined : receivedText),
  ];
}

function schemaParts({ state, result, schemas, blockedBy }: ReportFacts): string[] {
  if (blockedBy) {
    const title = `**Schema of ${codeSpan(truncate(blockedBy.tool.name, 200))}**, which blocks this tool,`;
    const { tool, firing } = blockedBy;
    return excerpt(title, firing.schema ? tool.outputSchema : tool.inputSchema, firing.pointer);
  }
  const failure = schemas.failure ?? schemas.view?.blockedBy;
  if (failure ? "schema" in failure && failure.schema === "output" : isResult(result)) {
    const { pointer = "" } = failure ?? (isResult(result) ? result.rejectedBy : null) ?? {};
    return [
      ...excerpt("**Output schema**", schemas.output?.source, pointer),
      ...(state.converter === "none"
        ? []
        : excerpt("**Published output schema**", schemas.output?.published, pointer)),
    ];
  }
  const pointer = failure?.pointer ?? (isResult(result) ? "" : affectedPointer(result));
  return [
    ...excerpt("**Source schema**", schemas.source, pointer),
    ...(state.converter === "none"
      ? excerpt(`**Model view in ${clientLabel(result.client)}**`, schemas.view?.schema, pointer)
      : excerpt("**Published schema**", schemas.published, pointer)),
  ];
}

/** The location of the first argument that was changed or rejected. */
function affectedPointer({ rejection, changes, receivedIssues }: CallResult): string {
  const [affected] = [...(rejection?.issues ?? []), ...changes, ...receivedIssues];
  const keys = (affected?.path ?? []).flatMap((key) =>
    typeof key === "number" ? "items" : ["properties", key],
  );
  return joinPointer("", ...keys);
}

/** The subschema at a pointer, or the nearest one around it. */
function excerpt(title: string, schema: Json | undefined, pointer: string): string[] {
  if (schema === null || schema === undefined) return [];
  const keys = splitPointer(pointer);
  const prefixes = keys.map((_, index) => joinPointer("", ...keys.slice(0, index + 1)));
  const nearest = prefixes.findLast((at) => !at.endsWith("/properties") && isObject(valueAt(schema, at)));
  const where = nearest ? codeSpan(truncate(nearest, 500)) : "its root";
  return part(`${title} at ${where}`, textOf(valueAt(schema, nearest ?? "") ?? null));
}

function textOf(value: Json, digits?: Digits): string | undefined {
  return value === null ? undefined : printJson(value, digits).text;
}

function part(title: string, text: string | undefined, language = "json"): string[] {
  return text === undefined ? [] : [title, codeBlock(truncate(text), language)];
}

function truncate(text: string, length = MAX_PART_LENGTH): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length)} … (${withCommas(text.length - length)} more characters)`;
}
