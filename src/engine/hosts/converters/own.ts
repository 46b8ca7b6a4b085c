import type { ZodType } from "zod";
import { messageOf } from "../../errors.ts";
import { joinPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, toJson } from "../../json/value.ts";
import { isZodSchema } from "../servers/host.ts";
import type { Converter, ZodInput } from "./types.ts";
import { toShape, zodConverter } from "./zod-converter.ts";

type UserFunction = (schema: Json) => unknown;

/**
 * A user's converter. `convertTool` turns a whole input schema into a zod schema or a raw shape; else the
 * default export turns one top-level property into zod.
 */
export function converterFromModule(id: string, module: Record<string, unknown>): Converter {
  const { convertTool, default: convertProperty } = module;
  if (typeof convertTool === "function") {
    return zodConverter(id, (schema) => wholeTool(convertTool as UserFunction, schema));
  }
  if (typeof convertProperty === "function") {
    return zodConverter(id, (schema) =>
      toShape(schema, (property, name) => oneProperty(convertProperty as UserFunction, property, name)),
    );
  }
  throw new Error(
    "A converter needs a default export that turns one property's schema into zod, or a `convertTool` export that turns a whole input schema.",
  );
}

function wholeTool(convert: UserFunction, schema: JsonObject): ZodInput {
  // A copy, since the user's function may change what it is given.
  const result = convert(toJson(schema));
  if (isZodSchema(result)) return result;
  if (isObject(result) && !(result instanceof Promise) && Object.values(result).every(isZodSchema)) {
    return result as unknown as ZodInput;
  }
  throw new Error("`convertTool` must return a zod schema, or an object whose values are zod schemas.");
}

function oneProperty(convert: UserFunction, property: Json, name: string): ZodType {
  try {
    const result = convert(toJson(property));
    if (!isZodSchema(result)) throw new Error(`The converter returned no zod schema for \`${name}\`.`);
    const description = isObject(property) ? property.description : undefined;
    return typeof description === "string" && !result.description ? result.describe(description) : result;
  } catch (cause) {
    const error = cause instanceof Error ? cause : new Error(messageOf(cause));
    throw Object.assign(error, { pointer: joinPointer("/properties", name) });
  }
}
