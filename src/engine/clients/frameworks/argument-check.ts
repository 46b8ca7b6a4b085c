import type { JsonObject } from "../../json/value.ts";
import type { CallDraft } from "../call-draft.ts";
import type { ClientRule } from "../rule.ts";
import type { CompileError } from "../sdk/validators.ts";
import { placeOf } from "../wording.ts";

export type CompileFault = Omit<CompileError, "thrown">;

function whyNot({ pointer, reason }: CompileFault): string {
  return `its validator cannot compile ${reason}${pointer && `, at ${placeOf(pointer)}`}`;
}

/** The hooks of a rule by which a tool is listed, but cannot be called because its schema does not compile. */
export function rejectEveryCall(
  objectionTo: (schema: JsonObject) => CompileFault | undefined,
): Pick<ClientRule, "tool" | "call"> {
  return {
    tool(_, view): undefined {
      const objection = objectionTo(view.tool.inputSchema);
      if (!objection) return;
      const { cause, pointer } = objection;
      view.because(cause).predict(() => `rejects every call, because ${whyNot(objection)}`, pointer);
    },
    call(call) {
      const objection = objectionTo(call.tool.inputSchema);
      if (objection) call.reject(whyNot(objection), objection);
    },
  };
}

/** Routes that differ only in their provider check the same calls against the same schema. */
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
