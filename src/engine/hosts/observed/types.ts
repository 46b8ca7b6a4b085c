import type { Path } from "../../json/pointer.ts";
import type { JsonObject } from "../../json/value.ts";
import type { Issue } from "../../schema/issue.ts";

export type ZodVersion = 3 | 4;

/** A line and column in a server's source, counted from 1. */
export interface CallSite {
  file: string;
  line: number;
  column: number;
}

/** The user's calls that made a zod schema or registered a tool, innermost first. */
export type CallSitesOf = (made: object) => CallSite[];

/** One zod schema of a tool, with its `.optional()`, `.refine()` and the like taken off and noted. */
export interface ZodPart {
  schema: "input" | "output";
  /** Where it is published, or would be. */
  pointer: string;
  /** Where its own keywords are published: behind a `$ref`, or beside the null of a union. */
  bodyPointer: string;
  /** Its place in a call, with 0 for any item and `*` for any key. */
  path: Path;
  /** The index of the part that holds it. */
  parent?: number;
  /** Set for a property of an object. */
  key?: string;
  /** As zod 4 names it: `object`, `union`, `date`. */
  type: string;
  zod: ZodVersion;
  description?: string;
  isOptional: boolean;
  isNullable: boolean;
  /** `ignored`: zod 3's `.optional()` answers before the `.default()` inside it is asked. */
  default?: "filled" | "ignored";
  /** An object that drops the keys which it does not declare. */
  stripsKeys: boolean;
  /** What a zod 3 object holds in place of zod 3 schemas, as when an early SDK made it of what it was given. */
  misfit?: "zod-4" | "whole-schema";
  isRefined: boolean;
  /** It goes on into a second schema, which is not published. */
  isPiped: boolean;
  isTransformed: boolean;
  coerces: boolean;
  /** Where it and each of its wrappers were made, outermost first. */
  sites: CallSite[];
}

/** What is known of a registered tool beyond what it publishes. Plain JSON. */
export interface ToolInside {
  name: string;
  sdk: 1 | 2;
  /** The parts of both schemas, each after the one that holds it. */
  parts: ZodPart[];
  /** Set when the SDK cannot publish this tool, which fails `tools/list` for all. */
  failure?: { schema: ZodPart["schema"]; message: string };
  registration: CallSite[];
}

/** Plain JSON. */
export interface Observation {
  /** As `tools/list` gives them. A tool that fails the list stands here without its faulty schema. */
  listed: JsonObject[];
  tools: ToolInside[];
}

export interface ZodIssue extends Issue {
  /** zod's own, which is `custom` for a refinement. */
  code: string;
}

export type Validation =
  | { accepted: true; received: JsonObject }
  /** Without issues, the schema's own code threw. */
  | { accepted: false; text: string; issues: ZodIssue[] };

/** A server's real validators, wherever it runs. No handler is called. */
export interface Validators {
  validateCall(params: { tool: string; args: JsonObject }): Promise<Validation>;
  /** `result` is a `CallToolResult`. Gives the text of the server's rejection, or null. */
  validateResult(params: { tool: string; result: JsonObject }): Promise<string | null>;
}
