import type { JsonObject } from "../../json/value.ts";
import type { FormatClient } from "../types.ts";

/** How a format that does not use plain JSON Schema writes its schemas. */
export interface SchemaNotation {
  /** The members of a tool that are written this way. */
  keys: readonly string[];
  read(written: JsonObject): JsonObject;
  /** `schema` in the style of `written`, which it replaces. */
  write(schema: JsonObject, written: JsonObject): JsonObject;
  /** Converts a path in the result of `read` to the same path in `written`. */
  pathIn(written: JsonObject, path: readonly string[]): string[];
}

/** One way of writing a tool. */
export interface ToolFormat {
  /** Names a catalog of such tools. */
  label: string;
  /** `listKey` is the key of the list that holds the entry. */
  matches(entry: JsonObject, listKey: string | undefined): boolean;
  /** The member that holds the tool, where the entry is only a wrapper. */
  wrapperKey?: string;
  nameKey: string;
  inputKeys: readonly [string, ...string[]];
  outputKeys: readonly string[];
  /** The member that holds a schema, where the schema is wrapped too. */
  schemaKey?: string;
  /** Whether a tool without a schema takes no arguments. Otherwise it is malformed. */
  schemaIsOptional: boolean;
  /** Whether the other members reach clients, and so are kept. */
  keepsExtras?: boolean;
  notation?: SchemaNotation;
  /** The client that this tool's format implies, in addition to the default clients. */
  writtenFor?(tool: JsonObject): FormatClient | undefined;
}
