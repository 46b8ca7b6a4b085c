/** JSON text in a call: a model writes it in place of a value, and a client may parse it back. */

import { formatPath, joinPointer, type Path } from "../../json/pointer.ts";
import {
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  jsonTypeOf,
  setOwn,
  tryParseJson,
} from "../../json/value.ts";
import { POINT } from "../../rules/common-examples.ts";
import { args, STRING } from "../../rules/examples.ts";
import type { Rule } from "../../rules/rule.ts";
import { describeType } from "../../schema/types.ts";
import { code, shorten } from "../../text.ts";
import type { CallDraft, Clause, ViewDraft } from "../drafts.ts";
import { type ClientRule, eachArgument, type Hook, type RulePart } from "../stage.ts";
import type { Firing } from "../types.ts";
import { changeItems, changeMembers } from "./sharing.ts";

/** The errors that servers' validators give for a value that arrived as JSON text. */
export const ARRIVED_AS_TEXT: readonly RegExp[] = [
  /expected (?:object|array|record|number|integer|int|boolean), received string/,
  /"expected":"(?:object|array|record|number|boolean)",.{0,40}"received":"string"/,
  /Input should be a valid (?:dictionary|list|object|array|tuple).{0,400}input_type=str\b/,
  /Input should be a valid (?:dictionary|list|object|array|tuple).{0,200}["']input["']:["'][[{]/,
  /'[[{].{0,400}[\]}]' is not (?:of type|valid under any)/,
  /cannot unmarshal string into/,
  /invalid type: string .{0,400}expected (?:struct|a sequence|a map|internally tagged|a boolean|[uif](?:\d+|size))/,
  // All that zod 4 says of a union.
  /Invalid arguments for tool [\w.-]+: (?:Invalid input at|[\w$.-]+: Invalid input(?!:)|\[ \{ "code": "invalid_union")/,
  /has type "string", want (?:one of )?"(?:null, ?)?(?:object|array)/,
];

/** A `tool` hook that predicts a change to each top-level argument whose schema passes `test`. */
export function predictArguments(test: (schema: Json, view: ViewDraft) => boolean, clause: Clause): Hook {
  return eachArgument((schema, view, name) => test(schema, view) && view.report(clause, { path: [name] }));
}

function forEachPredicted(call: CallDraft, visit: (name: string, value: Json, firing: Firing) => void): void {
  for (const firing of call.predicted) {
    const name = firing.path?.[0];
    const value = typeof name === "string" ? getOwn(call.args, name) : undefined;
    if (value !== undefined) visit(name as string, value, { ...firing, isText: true });
  }
}

/** A `call` hook that sends the predicted arguments as JSON text. Strings are not changed. */
export function sendAsText(applies: (value: Json) => boolean = () => true): ClientRule["call"] {
  return (call) => {
    // One copy for all arguments, since a copy for each would take quadratic time.
    let args: JsonObject | undefined;
    forEachPredicted(call, (name, value, firing) => {
      if (typeof value === "string" || !applies(value)) return;
      args ??= { ...call.args };
      setOwn(args, name, JSON.stringify(value));
      call.change(args, `sends ${code(name)} as a string`, firing);
    });
  };
}

/** A `call` hook that only warns that an argument may be sent as text, for cases where the evidence is weak. */
export function maySendAsText(applies: (value: Json) => boolean): ClientRule["call"] {
  return (call) =>
    forEachPredicted(call, (name, value, firing) => {
      if (applies(value)) call.mayChange(`may send ${code(name)} as a string`, firing);
    });
}

/** The value that JSON text stands for, if it has one of these types. A number must print as the same text. */
export function parseText(text: Json | undefined, types: readonly Json[]): Json | undefined {
  const value = typeof text === "string" && types.length > 0 ? tryParseJson(text) : undefined;
  if (value === undefined) return undefined;
  if (typeof value !== "number") return types.includes(jsonTypeOf(value)) ? value : undefined;
  const fits = types.includes("number") || types.includes(jsonTypeOf(value));
  return fits && String(value) === text ? value : undefined;
}

/** How a client converts the values of a call. */
interface Conversion {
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
