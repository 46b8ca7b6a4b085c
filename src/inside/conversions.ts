/** Follows a schema that a server publishes by itself back to the zod that it was converted from. */
import { messageOf } from "../engine/errors.ts";
import type { RegisteredTool } from "../engine/hosts/observed/sdk-internals.ts";
import { type ToolInside, UNLISTED } from "../engine/hosts/observed/types.ts";
import { isAnyZod } from "../engine/hosts/observed/zod-internals.ts";
import { isObject, type JsonObject } from "../engine/json/value.ts";
import { rememberCaller } from "./call-sites.ts";

/** One conversion, by zod 4 itself or by `zodToJsonSchema`. */
interface Conversion extends Pick<ToolInside, "publishesOutput" | "misuse"> {
  zod: unknown;
  content?: string;
  error?: string;
}

export type ListedTool = JsonObject & { name: string; inputSchema?: JsonObject; outputSchema?: JsonObject };

/** By object identity, because two zod schemas with different refinements give equal JSON. */
const conversions = new WeakMap<object, Conversion>();

/** An emptied result has no object that outlasts a spread, so it holds itself under this key, which JSON omits. */
const SELF = Symbol("self");

/** Set while the tools are listed again. A conversion that gives nothing then returns a property with its index here. */
let marked: Conversion[] | undefined;
const MARK = /"wiretype-conversion-(\d+)":\{\}/;

/** Runs a conversion, and records it before the server can edit its result. */
export function recordConversion(converter: string, args: unknown[], run: () => JsonObject): JsonObject {
  const zod = args.find(isAnyZod);
  const isInput = !zod?._zod || args.some((each) => (isObject(each) ? each.io : each) === "input");
  const conversion: Conversion = { zod, publishesOutput: !isInput };
  if (zod && (converter === "zodToJsonSchema") === Boolean(zod._zod))
    conversion.misuse = zod._zod ? "given-zod-4" : "given-zod-3";
  rememberCaller(conversion, recordConversion);

  const json = marked ? runOrMark(run, conversion, marked) : run();
  if (conversion.misuse === "given-zod-4") Object.assign(json, { [SELF]: json });
  else if (converter === "zodToJsonSchema" && json.$ref) conversion.misuse = "given-name";
  conversion.content = contentOf(json);
  for (const object of [json, ...lastingObjects(json)]) conversions.set(object, conversion);
  return json;
}

function runOrMark(run: () => JsonObject, conversion: Conversion, all: Conversion[]): JsonObject {
  try {
    if (conversion.misuse !== "given-zod-4") return run();
  } catch (error) {
    conversion.error = messageOf(error);
  }
  return { type: "object", properties: { [`wiretype-conversion-${all.push(conversion) - 1}`]: {} } };
}

/** A server's tools, and the zod behind those that can be followed. Empty if the list fails for another reason. */
export async function followTools(
  list: () => Promise<ListedTool[]>,
): Promise<[ListedTool, RegisteredTool | undefined][]> {
  const real = await list().catch(() => undefined);
  // A conversion that throws or gives nothing does not show which tool it was for, so list again with marks.
  const all: Conversion[] = [];
  marked = all;
  const isFollowed = real?.every(({ inputSchema }) => conversionBehind(inputSchema));
  const again = isFollowed ? [] : await list().catch(() => []);
  marked = undefined;
  const markIn = (schema: unknown) => all[Number(MARK.exec(textOf(schema ?? {}))?.[1])];

  const followed = (real ?? again).map((tool): [ListedTool, RegisteredTool | undefined] => {
    const listed: ListedTool = markIn(tool)
      ? JSON.parse(JSON.stringify(tool).replace(RegExp(MARK, "g"), ""))
      : tool;
    for (const schema of ["input", "output"] as const) {
      const conversion = markIn(tool[`${schema}Schema`]);
      if (conversion?.error === undefined) continue;
      const { outputSchema: _, ...rest } = listed;
      const inputSchema = schema === "output" ? listed.inputSchema : undefined;
      const unlisted = {
        ...rest,
        inputSchema: inputSchema ?? { type: "object" },
        _meta: { [UNLISTED]: true },
      };
      const failure = { schema, message: conversion.error };
      return [unlisted, { [`${schema}Schema`]: conversion.zod, conversion, failure }];
    }
    const mark = markIn(again.find(({ name }) => name === tool.name)?.inputSchema);
    const conversion =
      conversionBehind(tool.inputSchema) ?? (mark?.misuse === "given-zod-4" ? mark : undefined);
    const outputSchema = conversionBehind(tool.outputSchema)?.zod;
    return [listed, conversion?.zod ? { inputSchema: conversion.zod, outputSchema, conversion } : undefined];
  });
  return real || followed.some(([, tool]) => tool?.failure) ? followed : [];
}

/** The conversion that this schema shares an object with, unless the server has changed its content. */
function conversionBehind(schema: (JsonObject & { [SELF]?: object }) | undefined): Conversion | undefined {
  if (!isObject(schema)) return undefined;
  const sources = [schema[SELF] ?? schema, ...lastingObjects(schema)].map((each) => conversions.get(each));
  const content = contentOf(schema);
  return sources.find((source) => source?.content === content);
}

/** Where a schema has its content: in its properties, or else in its branches or the definition that it refers to. */
function membersOf({ properties, anyOf, oneOf, allOf, definitions, $defs }: JsonObject): object {
  const groups = [properties, anyOf, oneOf, allOf, definitions, $defs].filter(
    (group) => typeof group === "object" && group !== null,
  );
  return groups.find((group) => Object.keys(group).length > 0) ?? groups[0] ?? {};
}

/** The objects that outlast a spread of a schema: its members, each schema in them, and its `required`. */
function lastingObjects(schema: JsonObject): object[] {
  const members = membersOf(schema);
  const schemas = Object.values(members).filter(isObject);
  const lists = [schema.required].filter(Array.isArray);
  return [members, ...schemas, ...schemas.flatMap(lastingObjects), ...lists];
}

const contentOf = (schema: JsonObject): string => textOf(membersOf(schema));

/** JSON text, without two keywords that servers often adjust after converting. */
function textOf(json: unknown): string {
  return JSON.stringify(json, (key, value: unknown) => {
    if (typeof value === "bigint") return String(value);
    return key === "additionalProperties" || (key === "required" && !isObject(value)) ? undefined : value;
  });
}
