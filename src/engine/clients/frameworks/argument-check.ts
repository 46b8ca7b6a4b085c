import type { JsonObject } from "../../json/value.ts";
import { DANGLING_REF } from "../../rules/common-examples.ts";
import type { CompileError } from "../ajv/compiles.ts";
import type { CallDraft } from "../drafts.ts";
import type { ClientRule } from "../stage.ts";
import { subschemaName } from "../wording.ts";

export type CompileProblem = Omit<CompileError, "thrown">;

function whyNot({ pointer, reason }: CompileProblem): string {
  return `its validator cannot compile ${reason}${pointer && `, at ${subschemaName(pointer)}`}`;
}

/** The rule for a client that lists a tool, but rejects every call because it cannot compile the schema. */
export function rejectEveryCall(
  compileErrorOf: (schema: JsonObject) => CompileProblem | undefined,
): Omit<ClientRule, "id"> {
  return {
    cause: "invalid-keyword",
    harm: "call-broken",
    title: "A tool is listed but cannot be called",
    advice: "Make the schema valid JSON Schema 2020-12.",
    examples: DANGLING_REF,
    tool(_, view): undefined {
      const compileError = compileErrorOf(view.tool.inputSchema);
      if (!compileError) return;
      const { cause, pointer } = compileError;
      view.report(`rejects every call, because ${whyNot(compileError)}`, { cause, pointer });
    },
    call(call) {
      const compileError = compileErrorOf(call.tool.inputSchema);
      if (compileError) call.reject(whyNot(compileError), compileError);
    },
  };
}

/** Caches by call and schema, because clients that differ only in their provider check the same calls. */
export function perCall<T>(compute: (call: CallDraft) => T): (call: CallDraft) => T {
  const known = new WeakMap<JsonObject, { schema: JsonObject; value: T }>();
  return (call) => {
    const schema = call.tool.inputSchema;
    const earlier = known.get(call.args);
    if (earlier?.schema === schema) return earlier.value;
    const value = compute(call);
    known.set(call.args, { schema, value });
    return value;
  };
}
