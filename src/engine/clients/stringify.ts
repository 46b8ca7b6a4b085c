import { getOwn, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { code } from "../text.ts";
import type { CallDraft } from "./call-draft.ts";
import { type ClientRule, eachArgument, type Hook } from "./rule.ts";
import type { Firing } from "./types.ts";
import type { Clause, ViewDraft } from "./view-draft.ts";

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
