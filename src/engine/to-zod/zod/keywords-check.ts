import * as z from "zod";
import { type Json, type JsonObject, jsonEqual, setOwn } from "../../json/value.ts";
import { addCondition } from "../../schema/normal-form.ts";
import { toZod } from "../index.ts";

/**
 * A zod check that enforces and publishes JSON Schema keywords for which zod has no method:
 * `z.array(z.string()).check(keywords({ uniqueItems: true }))`.
 */
export function keywords(schema: object): z.core.$ZodCheck<unknown> {
  const converted = toZod(schema);
  const check = z.check((payload) => {
    for (const issue of converted.safeParse(payload.value).error?.issues ?? []) {
      payload.issues.push({ ...issue, input: payload.value } as z.core.$ZodRawIssue);
    }
  });
  check._zod.onattach.push(({ _zod: internals }: z.core.$ZodType) => {
    // Checks are attached before the schema has its own way to publish.
    internals.deferred ??= [];
    internals.deferred.push(() => {
      const publishOwn = internals.processJSONSchema;
      internals.processJSONSchema = (context, json, params) => {
        publishOwn?.(context, json, params);
        const added: JsonObject = {};
        converted._zod.processJSONSchema?.(context, added, { ...params, path: [...params.path, "allOf"] });
        merge(json as JsonObject, added);
      };
    });
  });
  return check;
}

/** These change their meaning with the keywords beside them. */
const NEIGHBOURLY = /^(properties|patternProperties|items|prefixItems|additional.*|unevaluated.*|\$ref)$/;

function merge(json: JsonObject, added: JsonObject): void {
  const entries = Object.entries(added) as [string, Json][];
  const clashes = entries.some(
    ([key, value]) => NEIGHBOURLY.test(key) || (Object.hasOwn(json, key) && !jsonEqual(json[key], value)),
  );
  if (clashes) addCondition(json, added);
  else for (const [key, value] of entries) setOwn(json, key, value);
}
