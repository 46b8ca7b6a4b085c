import * as z from "zod";
import { type Json, type JsonObject, jsonEqual, setOwn } from "../../json/value.ts";
import { addCondition } from "../../schema/normal-form.ts";
import { toZod } from "../index.ts";
import { onAttach, onceConstructed, publisherOf, setPublisher } from "./internals.ts";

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
  // Checks are attached before the schema has its own way to publish.
  onAttach(check, (host) =>
    onceConstructed(host, () => {
      const publishOwn = publisherOf(host);
      setPublisher(host, (json, publication, params) => {
        publishOwn(json, publication, params);
        const added: JsonObject = {};
        publisherOf(converted)(added, publication, { ...params, path: [...params.path, "allOf"] });
        merge(json, added);
      });
    }),
  );
  return check;
}

/** Whether the meaning of a keyword depends on other keywords of the same subschema. */
export function dependsOnSiblings(keyword: string): boolean {
  return /^(properties|patternProperties|items|prefixItems|additional.*|unevaluated.*|\$ref)$/.test(keyword);
}

function merge(json: JsonObject, added: JsonObject): void {
  const entries = Object.entries(added) as [string, Json][];
  const clashes = entries.some(
    ([key, value]) => dependsOnSiblings(key) || (Object.hasOwn(json, key) && !jsonEqual(json[key], value)),
  );
  if (clashes) addCondition(json, added);
  else for (const [key, value] of entries) setOwn(json, key, value);
}
