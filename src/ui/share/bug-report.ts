import { BLANK_CASE, type Case } from "../../case/case.ts";
import { GITHUB_COMMENT_LIMIT } from "../../case/length.ts";
import type { Tool } from "../../engine/catalog/types.ts";
import { clientLabel, pin } from "../../engine/clients/ids.ts";
import type { Firing } from "../../engine/clients/types.ts";
import { callText } from "../../engine/formats/call-text.ts";
import { codeBlock, codeSpan, inertMessage } from "../../engine/formats/markdown-text.ts";
import { valueAt } from "../../engine/json/pointer.ts";
import { isObject, type Json } from "../../engine/json/value.ts";
import { schemaSteps } from "../../engine/schema/steps.ts";
import { shorten } from "../../engine/text.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import { isResult, type PayloadVerdict, SETUP_OPTIONS } from "../compute/results.ts";
import { printJson } from "../widgets/print-json.ts";

interface ReportFacts {
  /** The smallest case with this result. */
  state: Case;
  result: PayloadVerdict;
  schemas: Inspection;
  /** For a pasted server, the only part of its file that the report shows. */
  registration?: string;
  /** Another tool whose schema makes the client reject this one too. */
  blockedBy?: { tool: Tool; firing: Firing };
}

/** The limit for each section of the report, so that most of a GitHub comment is left for the link. */
const MAX_PART_LENGTH = 3000;
const MAX_BODY_LENGTH = 40_000;

/** The body of a report on a call: the expected and the actual outcome, and the relevant schema. */
export function bugReport(facts: ReportFacts): string {
  const { state, result } = facts;
  const server = state.code["own-server"];
  const firings = isResult(result) ? [result.rejectedBy ?? result.lostBy ?? []].flat() : result.firings;
  const evidence = new Map(firings.map(({ rule }) => [rule.id, rule.evidence]));
  return [
    `### ${isResult(result) ? "A result of" : "A call to"} ${codeSpan(shorten(state.tool ?? "", 200))} is ${result.outcome}`,
    `**Expected:** ${expectation(result)}`,
    `**Got:** ${inertMessage(shorten(result.message, MAX_PART_LENGTH))}`,
    `Converter ${codeSpan(state.converter)}, client ${clientLabel(pin(result.client))} (simulated, ${result.certainty})${changedOptions(state)}.`,
    stepsBlock(result),
    ...schemaParts(facts),
    ...(server === undefined
      ? Object.values(state.code).flatMap((code) => part("**Own code**", code, "ts"))
      : part("**Registration**", facts.registration, "ts")),
    ...[...evidence].map(
      ([id, sources]) => `Rule ${codeSpan(id)}: ${sources.map(({ url }) => `<${url}>`).join(", ")}`,
    ),
  ].join("\n\n");
}

/** Ends a report with its link and versions, within the limit of a GitHub comment. */
export function withLink(body: string, link: string, versions: string, isPublished = false): string {
  // Cut at a heading, so that no code block stays open.
  const cut = body.length > MAX_BODY_LENGTH ? body.lastIndexOf("\n\n#", MAX_BODY_LENGTH) : -1;
  const shown = cut > 0 ? `${body.slice(0, cut)}\n\n… and more.` : body.trimEnd();
  const write = (reproduction: string): string => `${shown}\n\n${reproduction}\n\n${versions}\n`;
  const local = isLocal(link)
    ? ` The link points at ${new URL(link).hostname}: to open it elsewhere, paste it into any Wiretype page.`
    : "";
  const published = isPublished
    ? " It holds the published schema and no code, so its verdict may differ."
    : "";
  const linked = write(`[Open this case in Wiretype](<${link}>).${published}${local}`);
  return linked.length <= GITHUB_COMMENT_LIMIT
    ? linked
    : write("The case is too large for a link here. Its file, `wiretype-case.json`, opens in Wiretype.");
}

/** True for a link that only works on the machine where it was made. */
export function isLocal(link: string): boolean {
  return /^https?:\/\/(127(\.\d+){3}|localhost|\[::1\])[:/]/.test(link);
}

function expectation(result: PayloadVerdict): string {
  if (isResult(result)) return "the result fits the output schema, and reaches the model.";
  return result.intendedValid === false
    ? "the source schema rejects the call."
    : "the handler gets the call as the model wrote it.";
}

function changedOptions(state: Case): string {
  return SETUP_OPTIONS.filter((option) => state[option] !== BLANK_CASE[option])
    .map((option) => `, ${codeSpan(`${option}: ${shorten(String(state[option]), 200)}`)}`)
    .join("");
}

/** The steps as `wiretype simulate` prints them. */
function stepsBlock(result: PayloadVerdict): string {
  const [, ...steps] = callText(result, result.subject.isServerReal, false).split("\n");
  return codeBlock(steps.flatMap((step) => shorten(step.trim(), MAX_PART_LENGTH) || []).join("\n"), "text");
}

function schemaParts({ state, result, schemas, blockedBy }: ReportFacts): string[] {
  if (blockedBy) {
    const title = `**Schema of ${codeSpan(shorten(blockedBy.tool.name, 200))}**, which blocks this tool,`;
    const { tool, firing } = blockedBy;
    return excerpt(title, firing.schema ? tool.outputSchema : tool.inputSchema, firing.pointer);
  }
  const failure = schemas.failure ?? schemas.view?.blockedBy;
  const isOutput = failure ? "schema" in failure && failure.schema === "output" : isResult(result);
  const pointer = failure?.pointer ?? result.subject.pointer;
  const { source, published } = (isOutput ? schemas.output : schemas) ?? {};
  return [
    ...excerpt(isOutput ? "**Output schema**" : "**Source schema**", source, pointer),
    ...(state.converter === "none"
      ? excerpt(
          `**Model view in ${clientLabel(result.client)}**`,
          isOutput ? null : schemas.view?.schema,
          pointer,
        )
      : excerpt("**Published schema**", published, pointer)),
  ];
}

/** The subschema at a pointer, or the nearest one around it. */
function excerpt(title: string, schema: Json | undefined, pointer: string): string[] {
  if (schema === null || schema === undefined) return [];
  const nearest = schemaSteps(pointer).findLast((step) => isObject(valueAt(schema, step.pointer)))?.pointer;
  const where = nearest ? codeSpan(shorten(nearest, 500)) : "its root";
  return part(`${title} at ${where}`, printJson(valueAt(schema, nearest ?? "") ?? null).text);
}

function part(title: string, text: string | undefined, language = "json"): string[] {
  return text === undefined ? [] : [title, codeBlock(shorten(text, MAX_PART_LENGTH), language)];
}
