import { memoize } from "../cache/memoize.ts";
import { getOwn, isObject, type Json, type JsonObject } from "../json/value.ts";
import { COMBINATORS, propertiesOf, walkSchema } from "../schema/walk.ts";
import type { CallDraft } from "./call-draft.ts";
import { isTypeless } from "./keywords.ts";
import { hasAny, leastCertain } from "./rule.ts";
import type { Certainty } from "./types.ts";

/** For a provider: a call is `unknown` if the schema has a subschema that its documentation does not cover. */
export function unknownWhere(isUndocumented: (node: Json) => boolean): (call: CallDraft) => Certainty {
  const hasUndocumented = memoize((schema: JsonObject) => {
    let found =
      schema.type !== "object" || Object.keys(propertiesOf(schema)).some((key) => /[^\w.-]/.test(key));
    walkSchema(schema, (node, pointer) => {
      found ||= pointer !== "" && !pointer.endsWith("/additionalProperties") && isUndocumented(node);
    });
    return found;
  });
  return (call) => (hasUndocumented(call.tool.inputSchema) ? "unknown" : "inferred");
}

export function lacksType(node: Json): boolean {
  return !isObject(node) || isTypeless(node);
}

/** How well it is known that Claude writes these arguments with their own JSON types. */
export function claudeCertainty({ schema, tool, args }: CallDraft): Certainty {
  if (!schema || tool.inputSchema.type !== "object") return "unknown";
  const omitsDefault = Object.entries(propertiesOf(schema)).some(
    ([name, property]) => isObject(property) && "default" in property && !Object.hasOwn(args, name),
  );
  if (omitsDefault) return "unknown";
  const isFlattened = hasAny(tool.inputSchema, COMBINATORS);
  return leastCertain([isFlattened ? "inferred" : "observed", certaintyOfMembers(args, schema, "unknown")]);
}

function certaintyOfMembers(value: JsonObject, schema: JsonObject, ifUndeclared: Certainty): Certainty {
  return leastCertain(
    Object.entries(value).map(([name, member]) => {
      const property = getOwn(propertiesOf(schema), name);
      return property === undefined ? ifUndeclared : certaintyOfValue(member, property);
    }),
  );
}

function certaintyOfValue(value: Json, schema: Json | undefined): Certainty {
  if (!isObject(schema)) return "unknown";
  if (schema.$ref !== undefined) return typeof value === "number" ? "observed" : "inferred";
  if (hasAny(schema, COMBINATORS)) return "inferred";
  if (typeof schema.type !== "string" || value === null) return "unknown";
  if (typeof value === "string") {
    // There is no evidence on strings that look like other JSON values, or on strings with a `pattern`.
    return /^(null|true|false|-?\d+(\.\d+)?|[[{].*[\]}])$/s.test(value) || schema.pattern
      ? "unknown"
      : "observed";
  }
  if (Array.isArray(value))
    return leastCertain(["inferred", ...value.map((item) => certaintyOfValue(item, schema.items))]);
  if (!isObject(value)) return "observed";
  return certaintyOfMembers(value, schema, schema.propertyNames ? "inferred" : "observed");
}
