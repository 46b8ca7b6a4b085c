/** The step in which a client repairs a call: it parses JSON text where the schema asks for another type. */
import { formatPath, joinPointer, type Path } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf, tryParseJson } from "../../json/value.ts";
import { POINT } from "../../rules/common-examples.ts";
import { args, STRING } from "../../rules/examples.ts";
import type { Rule } from "../../rules/rule.ts";
import { describeType } from "../../schema/types.ts";
import { code, shorten } from "../../text.ts";
import type { CallDraft } from "../call-draft.ts";
import type { RulePart } from "../rule.ts";
import type { ViewDraft } from "../view-draft.ts";
import { changeItems, changeMembers } from "./sharing.ts";

/** The value that JSON text stands for, if it has one of these types. A number must print as the same text. */
export function parseText(text: Json | undefined, types: readonly Json[]): Json | undefined {
  const value = typeof text === "string" && types.length > 0 ? tryParseJson(text) : undefined;
  if (value === undefined) return undefined;
  if (typeof value !== "number") return types.includes(jsonTypeOf(value)) ? value : undefined;
  const fits = types.includes("number") || types.includes(jsonTypeOf(value));
  return fits && String(value) === text ? value : undefined;
}

/** How a client converts the values of a call. */
export interface Conversion {
  /** Returns what replaces the value, or nothing to keep it. */
  convert(value: Json, schema: Json, path: Path): Json | undefined;
  /** The subschema that the client uses for a member or an item, or nothing if it does not look at it. */
  childOf(schema: Json, key: string | number): Json | undefined;
  /** Set if the client does not look into a value that it has just converted. */
  isOnce?: true;
  /** The rule that reports a change at this schema. By default it is the running one. */
  ruleFor?(schema: Json): Rule | undefined;
}

/** Converts the values of a call from the outside in, and reports each change. */
export function convertArguments(call: CallDraft, root: JsonObject, conversion: Conversion): void {
  const changes: { given: Json; value: Json; schema: Json; path: Path }[] = [];
  const visit = (given: Json, parent: Json, path: Path): Json => {
    const schema = conversion.childOf(parent, path.at(-1) as string | number);
    if (schema === undefined) return given;
    const value = conversion.convert(given, schema, path) ?? given;
    if (value !== given) changes.push({ given, value, schema, path });
    return value !== given && conversion.isOnce ? value : visitChildren(value, schema, path);
  };
  const visitChildren = (value: Json, schema: Json, path: Path): Json => {
    const visitChild = (child: Json, key: string | number): Json => visit(child, schema, [...path, key]);
    if (Array.isArray(value)) return changeItems(value, visitChild);
    return isObject(value) ? changeMembers(value, visitChild) : value;
  };
  const converted = visitChildren(call.args, root, []) as JsonObject;
  for (const { given, value, schema, path } of changes) {
    const rule = conversion.ruleFor?.(schema) ?? call.rule;
    const keys = path.flatMap((key) => (typeof key === "number" ? "items" : ["properties", key]));
    const type = typeof value === "number" ? "number" : jsonTypeOf(value);
    const clause = `turns ${code(shorten(JSON.stringify(given)))} into ${describeType(type)} for ${code(formatPath(path))}`;
    call.change(converted, clause, { pointer: joinPointer("", ...keys), path, harm: rule.harm }, rule);
  }
}

/** For a client that parses text even where a union also takes a string. */
export const STRING_PARSED = {
  cause: "string-or-structure",
  harm: "call-broken",
  // Such a union is often there to take JSON text, and then the parsed value is what the server wants.
  severity: "warning",
  title: "A string that holds JSON arrives as an object or array",
  examples: args({ anyOf: [STRING, POINT] }, STRING),
} satisfies RulePart;

/** Reports that a string is parsed as an object. Arrays are not predicted: in "one or many", JSON text means many. */
export function predictParsing(view: ViewDraft, pointer?: string): undefined {
  view.report((at) => `turns a string such as \`"{}"\` into an object for ${at}`, { example: "{}", pointer });
}
