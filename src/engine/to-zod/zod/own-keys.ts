import * as z from "zod";
import { getOwn, isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { addIssuesAt } from "./assertion.ts";
import { after, handOver, mayBeAbsent, replaceParse } from "./internals.ts";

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
      return after(handOver(field, { value: bare[PROTO], issues: [] }, context), (member) => {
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
