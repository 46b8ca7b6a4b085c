/** Reads a log of JSON-RPC messages, which may hold several servers, and several runs of each. */
import { getOrCreate } from "../cache/memoize.ts";
import { getChild, isObject, type Json, type JsonObject, jsonEqual, tryParseJson } from "../json/value.ts";
import { groupBy } from "../lists.ts";
import { withoutKeywords } from "../schema/walk.ts";
import { code, codeList, count } from "../text.ts";
import { formatOf } from "./formats.ts";
import { cutMessage, outdatedCalls, unknownServer } from "./log-rules.ts";
import type { FoundDocuments } from "./syntax/json-documents.ts";
import { findTruncation } from "./syntax/json-errors.ts";
import {
  CatalogError,
  type CatalogProblem,
  type Exchange,
  type LogScope,
  type Position,
  problemOf,
} from "./types.ts";

export interface Log {
  scope: LogScope;
  /** The calls that belong to the last list of their tool. */
  exchanges: Exchange[];
  /** The JSON of each list that was asked for without a cursor. */
  firstPages: Set<string>;
  /** What to say if the log holds no list. */
  noList: CatalogError;
}

interface Message {
  value: JsonObject;
  position: Position;
  isShortened: boolean;
  /** The other half of the pair, if the log has it. */
  request?: Message;
  answer?: Message;
}

interface Call {
  exchange: Exchange;
  /** How many times a server had started before it. */
  run: number;
  /** The tool as it was last listed before the call. */
  listing?: Listing | "cut";
}

/** A tool's schemas. A later list that has the same ones continues the listing. */
interface Listing {
  schemas: Json;
  position: Position;
  /** The last of the log's lists that has the tool. */
  list: number;
  hasChanged: boolean;
}

const NO_LIST =
  "This log has no answer to `tools/list`, so there is no schema to check its calls against. Restart the client while recording, so that it lists the tools again.";

/** A new description does not outdate a call or a result. */
function withoutTexts(schema: Json | undefined): Json {
  return isObject(schema) ? withoutKeywords(schema, "description", "title", "examples", "$comment") : null;
}

/** The JSON-RPC messages in a value. A proxy may wrap each in a record of its own, or quote it. */
function messagesIn(value: Json | undefined): JsonObject[] {
  if (typeof value === "string") return /^[[{].*"jsonrpc/s.test(value) ? messagesIn(tryParseJson(value)) : [];
  if (typeof value !== "object" || value === null || formatOf(value)) return [];
  const isMessage =
    isObject(value) && ("jsonrpc" in value || ("id" in value && ("params" in value || "result" in value)));
  return isMessage ? [value] : Object.values(value).flatMap(messagesIn);
}

/** The messages in order, with requests and answers paired. */
function pairedMessages({ documents }: FoundDocuments): Message[] {
  // Ids repeat between runs and directions, so an answer belongs to the latest open request with its id.
  const open = new Map<Json | undefined, Message[]>();
  return documents.flatMap(({ text, root, positionAt }) => {
    const position = positionAt(root.start);
    // A client's own log has a prefix on each line, and may shorten a long message.
    const isShortened = position.column > 1 && Boolean(findTruncation(text.slice(root.start, root.end), 0));
    return messagesIn(root.value).map((value) => {
      const waiting = getOrCreate(open, value.id, () => []);
      const request = value.method === undefined ? waiting.pop() : undefined;
      const message = { value, position, isShortened, request };
      if (request) request.answer = message;
      else if (value.method !== undefined) waiting.push(message);
      return message;
    });
  });
}

function exchangeOf(
  { value, position, isShortened, answer }: Message,
  cut: Position[],
  lastCutLine: number,
): Exchange | undefined {
  const { name, arguments: args } = isObject(value.params) ? value.params : ({} as JsonObject);
  if (isShortened) cut.push(position);
  if (isShortened || typeof name !== "string") return undefined;
  const exchange: Exchange = { tool: name, call: { value: isObject(args) ? args : {}, position } };
  if (!answer) return lastCutLine > position.line ? exchange : { ...exchange, isUnanswered: true };
  const { result, error } = answer.value;
  if (answer.isShortened) cut.push(answer.position);
  else if (isObject(result)) exchange.result = { value: result, position: answer.position };
  else if (isObject(error)) exchange.error = String(error.message);
  else exchange.isUnanswered = true;
  return exchange;
}

/** Undefined if the text has no request, and so is no log. */
export function readLog(found: FoundDocuments, problems: CatalogProblem[]): Log | undefined {
  const messages = pairedMessages(found);
  const cut = (found.cutLines ?? []).map(({ position }) => position);
  const lastCutLine = cut.at(-1)?.line ?? 0;
  const cutLists = (found.cutLines ?? []).filter(({ isList }) => isList);
  const servers = new Set<string>();
  const firstPages = new Set<string>();
  const listings = new Map<Json | undefined, Listing>();
  const calls: Call[] = [];
  let [run, list, listLine, isListCut] = [0, 0, 0, false];
  let restartLine: number | undefined;

  for (const message of messages) {
    const { value, position, request } = message;
    for (; (cutLists[0]?.position.line ?? Infinity) < position.line; cutLists.shift()) isListCut = true;
    const result = isObject(value.result) ? value.result : {};
    // Without `initialize`, each result names its server, and only `server/discover` shows a start.
    const info = result.serverInfo ?? getChild(result._meta, "io.modelcontextprotocol/serverInfo");
    const server = getChild(info, "name");
    if (result.serverInfo || request?.value.method === "server/discover") {
      run++;
      if (servers.has(String(server))) restartLine = (request ?? message).position.line;
    }
    if (typeof server === "string") servers.add(server);

    if (Array.isArray(result.tools)) {
      if (getChild(request?.value.params, "cursor") === undefined) {
        [list, listLine, isListCut] = [list + 1, position.line, false];
        if (request) firstPages.add(JSON.stringify(result.tools));
      }
      for (const { name, inputSchema, outputSchema } of result.tools.filter(isObject)) {
        const [known, schemas] = [listings.get(name), [inputSchema, outputSchema].map(withoutTexts)];
        if (known && (known.list === list || jsonEqual(known.schemas, schemas))) known.list = list;
        else listings.set(name, { schemas, position, list, hasChanged: known !== undefined });
      }
    }
    const exchange = value.method === "tools/call" ? exchangeOf(message, cut, lastCutLine) : undefined;
    if (exchange) calls.push({ exchange, run, listing: isListCut ? "cut" : listings.get(exchange.tool) });
  }
  for (const position of cut)
    problems.push(
      problemOf(cutMessage, "This message in the log is cut off, so it was not checked.", position),
    );
  if (messages.every(({ value }) => typeof value.method !== "string")) return undefined;

  // Servers that share a file run at the same time, so the order of the lines does not show who got a call.
  const unclear = new Set<Json | undefined>();
  for (const [name, { hasChanged, position }] of servers.size > 1 ? listings : []) {
    if (!hasChanged) continue;
    unclear.add(name);
    const message = `The log holds the servers ${codeList([...servers])}, and lists ${code(String(name))} with different schemas. It does not show which server got a call, so only the last of these tools was checked, and none of their calls.`;
    problems.push(problemOf(unknownServer, message, position, String(name)));
  }
  const isOfLastList = ({ exchange, listing, run: own }: Call): boolean => {
    const last = listings.get(exchange.tool);
    // A client may call a tool that it knows before it lists it again.
    if (!listing) return !last || own === run;
    if (listing !== last) return false;
    const wasRemoved = servers.size === 1 && last.list < list && exchange.call.position.line < listLine;
    return !wasRemoved;
  };
  const clear = calls.filter(({ exchange }) => !unclear.has(exchange.tool));
  // A later success does not replace an earlier failure: the data may have changed, and not the handler.
  const exchanges = clear.filter(isOfLastList).map(({ exchange }) => exchange);
  const outdated = clear.length - exchanges.length;
  // Leaving out a tool's calls must not turn their errors green, unless the tool was used again.
  for (const [name, own] of groupBy(clear, ({ exchange }) => exchange.tool)) {
    const last = listings.get(name);
    if (last?.list !== list || own.some(isOfLastList)) continue;
    const message = `The log has ${count(own.length, "call")} to ${code(name)}, but none under its present schemas, so its calls and results were not checked.`;
    problems.push(problemOf(outdatedCalls, message, last.position, name));
  }
  const failed = messages.findLast(
    ({ value, request }) => value.error && request?.value.method === "tools/list",
  );
  const reason = `The server answered \`tools/list\` with an error: ${code(String(getChild(failed?.value.error, "message")))}.`;
  const noList = new CatalogError(failed ? reason : NO_LIST, failed?.position);
  return { scope: { servers: [...servers], outdated, restartLine }, exchanges, firstPages, noList };
}
