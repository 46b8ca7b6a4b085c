import * as z from "zod";
import { getOwn, isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { addIssuesAt } from "./assertion.ts";
import { after, continueWith, mayBeAbsent, replaceParse } from "./internals.ts";

const PROTO = "__proto__";

/** zod finds `constructor` on the prototype, and neither checks nor keeps `__proto__`. Here both are ordinary keys. */
export function readOwnKeys(schema: z.ZodObject): void {
  const { def } = schema;
  let namesInheritedKey: boolean | undefined;

  replaceParse(schema, (parse) => (payload, outerContext) => {
    // zod would compile each object with `new Function`, which costs more than the rest of a cold start together.
    const context = outerContext.jitless ? outerContext : { ...outerContext, jitless: true };
    namesInheritedKey ??= Object.keys(def.shape).some((key) => key in Object.prototype);
    const input: unknown = payload.value;
    if (!isObject(input) || !(namesInheritedKey || Object.hasOwn(input, PROTO)))
      return parse(payload, context);

    const bare: JsonObject = Object.assign(Object.create(null), input);
    const declared = getOwn(def.shape as Record<string, z.core.$ZodType>, PROTO);
    const present = Object.hasOwn(input, PROTO);
    // A strict object does report the key.
    const others = present && !(def.catchall instanceof z.core.$ZodNever) ? def.catchall : undefined;
    const field = declared ?? others;
    payload.value = bare;
    return after(parse(payload, context), (result) => {
      if (!field) return result;
      return after(continueWith(field, { value: bare[PROTO], issues: [] }, context), (member) => {
        if (!present && !mayBeAbsent(field) && member.issues.length === 0) {
          member.issues.push({ code: "invalid_type", expected: "nonoptional", input: undefined });
        }
        addIssuesAt(PROTO, member, result);
        if (member.value !== undefined) setOwn(result.value as JsonObject, PROTO, member.value as Json);
        return result;
      });
    });
  });
}

/** zod puts the declared keys first. Here the result has the input's order, followed by any defaults. */
export function keepKeyOrder(schema: z.ZodObject): void {
  replaceParse(schema, (parse) => (payload, context) => {
    const input: unknown = payload.value;
    return after(parse(payload, context), (result) => {
      const output: unknown = result.value;
      if (!isObject(input) || !isObject(output) || result.issues.length > 0) return result;
      const outputKeys = Object.keys(output);
      const inputKeys = Object.keys(input);
      if (inputKeys.every((key, index) => key === outputKeys[index])) return result;
      // In place, because zod links a circular value to this object.
      const isDefault = (key: string): boolean => !Object.hasOwn(input, key);
      for (const key of [...inputKeys, ...outputKeys.filter(isDefault)]) {
        if (!Object.hasOwn(output, key)) continue;
        const value = output[key] as Json;
        delete output[key];
        setOwn(output, key, value);
      }
      return result;
    });
  });
}
