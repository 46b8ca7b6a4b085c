import type { CaseConverter, Versions } from "../../case/case.ts";
import { CLIENT_LABELS } from "../../engine/clients/ids.ts";
import { codeBlock, codeSpan, inertMessage } from "../../engine/formats/markdown-text.ts";
import type { Json } from "../../engine/json/value.ts";
import type { CallResult } from "../../engine/pipeline/types.ts";
import type { Inspection } from "../../runtime/handlers/calls.ts";
import { printJson } from "../widgets/print-json.ts";

export interface CallFacts {
  tool: string;
  converter: CaseConverter;
  result: CallResult;
  link: string;
}

/** Markdown for an issue tracker: the verdict, the call, both schemas and the link. */
export function bugReport(facts: CallFacts & { schemas: Inspection; versions: Versions }): string {
  const { tool, converter, result, schemas, versions, link } = facts;
  const client = CLIENT_LABELS[result.client];
  const json = (title: string, value: Json | undefined): string[] =>
    value === null || value === undefined ? [] : [`**${title}**`, codeBlock(printJson(value).text, "json")];
  const evidence = new Map(result.firings.map(({ rule }) => [rule.id, rule.evidence]));
  return `${[
    `### A call to ${codeSpan(tool)} is ${result.outcome}`,
    inertMessage(result.message),
    `Converter ${codeSpan(converter)}, client ${client} (simulated, ${result.certainty}). [Open this case in Wiretype](<${link}>)`,
    ...json("The model wrote", result.intended),
    ...json("The client sent", result.sent),
    ...(result.refusal ? ["**The server answered**", codeBlock(result.refusal.text, "text")] : []),
    ...json("The handler got", result.received),
    ...json("Source schema", schemas.source),
    ...(converter === "none"
      ? json(`Model view in ${client}`, schemas.view?.schema)
      : json("Published schema", schemas.published)),
    ...[...evidence].map(
      ([id, sources]) => `Rule ${codeSpan(id)}: ${sources.map(({ url }) => `<${url}>`).join(", ")}`,
    ),
    `Wiretype ${versions.wiretype}, zod ${versions.zod}, MCP SDK ${versions.sdk}`,
  ].join("\n\n")}\n`;
}
