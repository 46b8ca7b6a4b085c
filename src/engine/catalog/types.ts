import type { Generator } from "../causes/types.ts";
import type { Digits } from "../json/digits.ts";
import type { Json, JsonObject } from "../json/value.ts";

/** The MCP revision that has no `initialize`. Each of its results has a `resultType`. */
export const STATELESS_REVISION = "2026-07-28";

/** The clients that a provider's tool format can imply. */
export type FormatClient = "gemini" | "openai-strict" | "anthropic-strict";

/** One tool, from any format. It is plain JSON without locations, so that results can be cached by content. */
export interface Tool {
  name: string;
  description?: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  /** The other members of an MCP tool, as listed. Clients reject some, such as `annotations: null`. */
  extras?: JsonObject;
  /** The client that the file's format implies, by Gemini's `parameters` or by `"strict": true`. */
  writtenFor?: FormatClient;
  /** Set when its list shows that the server speaks `STATELESS_REVISION`. */
  isStateless?: true;
  /** The library that the other tools of its list show, if it shows none itself. Only advice depends on it. */
  likelyGenerator?: Generator;
  /** The exact text of numbers that JavaScript rounds, by pointer, such as `/inputSchema/properties/id/maximum`. */
  digits?: Digits;
}

/** Lines and columns count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** Something wrong with a catalog that still loaded. */
export interface CatalogProblem {
  /** `error`: a tool was left out. `warning`: it loaded, perhaps not as meant. */
  severity: "error" | "warning";
  /** A stable rule id, such as `catalog/malformed-tool`. */
  rule: string;
  message: string;
  tool?: string;
  position?: Position;
}

/** Matches a logged call or result. It tests the text, since a log that cannot be read is private too. */
export const LOGGED_CALL = /method\W+tools\\*\/call|result\W+content[\\":\s]+\[/;

/** A value from a log, with the position of its message. */
export interface Recorded {
  value: JsonObject;
  position: Position;
}

/** A `tools/call` request in a log: its arguments, and its result if the server sent one. */
export interface Exchange {
  tool: string;
  call: Recorded;
  result?: Recorded;
  /** The message of a JSON-RPC error that came in place of a result. */
  error?: string;
  /** Set if neither came. A call whose answer may be cut off in the log does not have it. */
  isUnanswered?: true;
}

/** True for a call that got an error, or no answer. */
export function hasFailed({ result }: Exchange): boolean {
  return !result || Boolean(result.value.isError);
}

/** What a report must say of a log, beside its calls. */
export interface LogScope {
  /** The names that its servers gave. */
  servers: string[];
  /** How many calls were left out, because they may not show the server as it is now. */
  outdated: number;
  /** The line at which a server last started again. */
  restartLine?: number;
}

export interface Catalog {
  /** The layout that was recognised, in words: "MCP tools/list result". */
  format: string;
  tools: Tool[];
  problems: CatalogProblem[];
  /** The other members of a `tools/list` result, as listed, such as `nextCursor: null`. */
  extras?: JsonObject;
  /** The malformed entries of a `tools/list` result, as listed. Each has an entry in `problems`. */
  malformed?: Json[];
  /** The calls that belong to a log's list. They are private. Every log has this member, and `log`. */
  exchanges?: Exchange[];
  log?: LogScope;
}

/** Text that cannot be read as a catalog. The message gives the cause, and `position` the location. */
export class CatalogError extends Error {
  override readonly name = "CatalogError";
  readonly position: Position | undefined;

  constructor(message: string, position?: Position) {
    super(position ? `Line ${position.line}, column ${position.column}: ${message}` : message);
    this.position = position;
  }
}

/** A rule that does no harm gives a warning. Any other gives an error. */
export function problemOf(
  { id, harm }: { id: string; harm: string },
  message: string,
  position?: Position,
  tool?: string,
): CatalogProblem {
  const severity = harm === "none" ? "warning" : "error";
  return { severity, rule: id, message, ...(tool !== undefined && { tool }), ...(position && { position }) };
}
