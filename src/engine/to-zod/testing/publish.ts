import * as z from "zod";
import type { Json, JsonObject } from "../../json/value.ts";
import { createValidator } from "../../schema/validator.ts";

/** For tests: what SDK 2.x publishes or, with `draft-7`, what SDK 1.x does. */
export function publish(
  schema: z.ZodType,
  target: "draft-2020-12" | "draft-7" = "draft-2020-12",
): JsonObject {
  return z.toJSONSchema(schema, { io: "input", target }) as JsonObject;
}

/** For tests: the verdict of zod, then those of the two published schemas. */
export function verdicts(schema: z.ZodType, value: Json): (boolean | null)[] {
  const published = [publish(schema), publish(schema, "draft-7")];
  return [schema.safeParse(value).success, ...published.map((json) => createValidator(json)(value).valid)];
}
