import * as z from "zod";
import { publishMerged, setPublisher, subclass } from "./internals.ts";

const publishedAsTypeList = subclass<{ innerType: z.ZodType }>("OrNull", (schema, { innerType }) => {
  setPublisher(schema, (json, publication, params) => {
    const { type } = publishMerged(schema, innerType, publication, params);
    if (typeof type !== "string") throw new TypeError("`orNull` takes a schema of one type.");
    json.type = [type, "null"];
  });
});

/** Like `.nullable()`, but published as a list of two types, where zod would write an `anyOf`. */
export function orNull<T extends z.ZodType>(schema: T): z.ZodNullable<T> {
  return publishedAsTypeList(z.nullable(schema), { innerType: schema });
}
