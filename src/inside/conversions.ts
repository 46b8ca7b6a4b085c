/** Follows a schema that a server publishes by itself back to the zod that it was converted from. */
import type { RegisteredTool } from "../engine/hosts/observed/sdk-internals.ts";
import { isAnyZod } from "../engine/hosts/observed/zod-internals.ts";
import { isObject, type JsonObject } from "../engine/json/value.ts";

/** By object identity, because two zod schemas with different refinements give equal JSON. */
const conversions = new WeakMap<object, { tool: RegisteredTool; content: string }>();

/** Records a call of `z.toJSONSchema` or `zodToJsonSchema`, before the server can edit its result. */
export function rememberConversion(args: unknown[], json: JsonObject): void {
  const inputSchema = args.find(isAnyZod);
  const isInput = !inputSchema?._zod || args.some((options) => isObject(options) && options.io === "input");
  const conversion = { tool: { inputSchema, publishesOutput: !isInput }, content: contentOf(json) };
  for (const object of propertyObjects(json)) conversions.set(object, conversion);
}

/** The zod whose conversion this schema shares an object with, unless the server has changed its properties. */
export function zodBehind(schema: JsonObject): RegisteredTool | undefined {
  const sources = propertyObjects(schema).map((object) => conversions.get(object));
  const content = contentOf(schema);
  return sources.find((source) => source?.content === content)?.tool;
}

/** The objects that outlast a spread of a schema: its `properties`, and each schema in them. */
function propertyObjects({ properties }: JsonObject): object[] {
  if (!isObject(properties)) return [];
  const schemas = Object.values(properties).filter(isObject);
  return [properties, ...schemas, ...schemas.flatMap(propertyObjects)];
}

/** A schema's properties as text, without two keywords that servers often adjust after converting. */
function contentOf({ properties }: JsonObject): string {
  return JSON.stringify(properties, (key, value: unknown) => {
    if (typeof value === "bigint") return String(value);
    return (key === "additionalProperties" || key === "required") && !isObject(value) ? undefined : value;
  });
}
