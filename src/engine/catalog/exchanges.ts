/** The calls and results in a log of JSON-RPC messages. */
import { getOrCreate } from "../cache/memoize.ts";
import { isObject, type Json, type JsonObject, tryParseJson } from "../json/value.ts";
import { logOf } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { formatOf } from "./formats.ts";
import type { FoundDocuments } from "./syntax/json-documents.ts";
import { findTruncation } from "./syntax/json-errors.ts";
import { type CatalogProblem, type Exchange, LOGGED_CALL, problemOf } from "./types.ts";

const cutMessage = defineRule({
  id: "recorded/cut-message",
  cause: "unchecked",
  harm: "not-checked",
  title: "A message in the log is cut off",
  advice: "Delete that line, or record again with `wiretype record`, which logs whole messages.",
  examples: { flags: { text: `${logOf({})}\n{"jsonrpc":"2.0","id":3,"me` }, passes: { text: logOf({}) } },
});

/** The JSON-RPC messages in a value. A proxy may wrap each in a record of its own, or quote it. */
function messagesIn(value: Json | undefined): JsonObject[] {
  if (typeof value === "string") return /^[[{].*"jsonrpc/s.test(value) ? messagesIn(tryParseJson(value)) : [];
  if (typeof value !== "object" || value === null || formatOf(value)) return [];
  const isMessage =
    isObject(value) && ("jsonrpc" in value || ("id" in value && ("params" in value || "result" in value)));
  return isMessage ? [value] : Object.values(value).flatMap(messagesIn);
}

/** Each `tools/call` request in a text, with its result. */
export function readExchanges(
  source: string,
  { documents, cutLines = [] }: FoundDocuments,
  problems: CatalogProblem[],
): Exchange[] {
  if (cutLines.length === 0 && !LOGGED_CALL.test(source)) return [];
  const exchanges: Exchange[] = [];
  const cut = [...cutLines];
  // Ids repeat between sessions and directions, so an answer belongs to the latest open request with its id.
  const open = new Map<Json | undefined, (Exchange | undefined)[]>();
  for (const { text, root, positionAt } of documents) {
    const position = positionAt(root.start);
    // A client's own log has a prefix on each line, and may shorten a long message.
    const isShortened = position.column > 1 && findTruncation(text.slice(root.start, root.end), 0);
    for (const { id, method, params, result, error } of messagesIn(root.value)) {
      if (method === undefined) {
        const exchange = open.get(id)?.pop();
        if (exchange && isShortened) cut.push(position);
        else if (exchange && isObject(result)) exchange.result = { value: result, position };
        else if (exchange && isObject(error)) exchange.error = String(error.message);
        continue;
      }
      const { name, arguments: args } = isObject(params) ? params : ({} as JsonObject);
      let exchange: Exchange | undefined;
      if (method === "tools/call" && isShortened) cut.push(position);
      else if (method === "tools/call" && typeof name === "string") {
        exchange = { tool: name, call: { value: isObject(args) ? args : {}, position } };
        exchanges.push(exchange);
      }
      getOrCreate(open, id, () => []).push(exchange);
    }
  }
  const message = "This message in the log is cut off, so it was not checked.";
  for (const position of cut) problems.push(problemOf(cutMessage, message, position));
  return exchanges;
}
