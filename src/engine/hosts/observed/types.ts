import type { Tool } from "../../catalog/types.ts";
import type { Path } from "../../json/pointer.ts";
import type { JsonObject } from "../../json/value.ts";
import { getChild } from "../../json/value.ts";
import type { Issue } from "../../schema/issue.ts";

export type ZodVersion = 3 | 4;

/** A line and column in a server's source, counted from 1. */
export interface CallSite {
  file: string;
  line: number;
  column: number;
}

/** The user's calls that created a zod schema or registered a tool, innermost first. */
export type CallSitesOf = (created: object) => CallSite[];

/** One node in a tool's zod schema. Wrappers such as `.optional()` and `.refine()` are flags on it, not nodes. */
export interface ZodPart {
  schema: "input" | "output";
  /** Its JSON Pointer in the published schema, even if the SDK left it out. */
  pointer: string;
  /** Like `pointer`, but after following a `$ref` or entering the non-null branch of a nullable union. */
  bodyPointer: string;
  /** Its path in a call, with 0 for any item and `*` for any key. */
  path: Path;
  /** The index of its parent in `ToolInside.parts`. */
  parent?: number;
  /** Its property name, if its parent is an object. */
  key?: string;
  /** As zod 4 names it: `object`, `union`, `date`. */
  type: string;
  zod: ZodVersion;
  description?: string;
  isOptional: boolean;
  isNullable: boolean;
  /** `ignored`: in zod 3, `.optional()` returns undefined before the `.default()` inside it runs. */
  default?: "filled" | "ignored";
  /** An object that drops the keys which it does not declare. */
  stripsKeys: boolean;
  /** Set if a zod 3 object has zod 4 members, or a whole schema as its shape. Early SDKs create such objects. */
  invalidShape?: "zod-4" | "whole-schema";
  hasChecks: boolean;
  isRefined: boolean;
  /** A refinement may give a built-in issue code, as `.superRefine()` can. zod 3 does not show which kind it has. */
  choosesIssues: boolean;
  /** Its value is piped into a second schema, which is not published. */
  isPiped: boolean;
  isTransformed: boolean;
  coerces: boolean;
  /** Where it and each of its wrappers were created, outermost first; then the originals of those that are copies. */
  sites: CallSite[];
}

/** What only a tool's server knows: its zod schemas, and where its code is. Plain JSON. */
export interface ToolInside {
  name: string;
  sdk: 1 | 2;
  /** The server converted this zod by itself, so no SDK validates with it. Its handler is assumed to. */
  isAssumed?: boolean;
  /** It was converted without `io: "input"`, so the input schema has the types that zod 4 gives, not those it takes. */
  publishesOutput?: boolean;
  /** Its converter got a zod version that it does not take, or a name, under which it moves the schema to `definitions`. */
  misuse?: "given-zod-3" | "given-zod-4" | "given-name";
  /** Every node of the input and output zod schemas, each after its parent. */
  parts: ZodPart[];
  /** Set when the server cannot publish this tool, which fails `tools/list` for all. */
  failure?: { schema: ZodPart["schema"]; message: string };
  registration: CallSite[];
}

/** The key in `_meta` that marks a tool which fails `tools/list`. It is all that a link or a file keeps of that. */
export const UNLISTED = "wiretype/unlisted";

/** Such a tool lacks the schema that failed, so only its own server can say more about it. */
export const isUnlisted = (tool?: Tool): boolean => getChild(tool?.extras?._meta, UNLISTED) === true;

/** What `observeServer` reads from a real `McpServer`. Plain JSON. */
export interface Observation {
  /** As `tools/list` gives them. A tool that fails the list is included, as `UNLISTED` and without the schema that fails. */
  listed: JsonObject[];
  tools: ToolInside[];
}

export interface ZodIssue extends Issue {
  /** zod's issue code, which is `custom` for a refinement. */
  code: string;
}

type Validation =
  | { accepted: true; received: JsonObject }
  /** If `issues` is empty, a refinement or transform threw an error. */
  | { accepted: false; text: string; issues: ZodIssue[] };

/** A server's real validators, wherever it runs. No handler is called. */
export interface Validators {
  validateCall(params: { tool: string; args: JsonObject }): Promise<Validation>;
  /** `result` is a `CallToolResult`. Gives the text of the server's rejection, or null. */
  validateResult(params: { tool: string; result: JsonObject }): Promise<string | null>;
}
