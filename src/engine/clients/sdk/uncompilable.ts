import type { JsonObject } from "../../json/value.ts";
import type { CompileError } from "../ajv/compiles.ts";
import type { ClientRule } from "../stage.ts";
import { outputSubschemaName } from "../wording.ts";

function because({ pointer, reason }: CompileError): string {
  return `it cannot compile ${outputSubschemaName(pointer)}, which has ${reason}`;
}

/** The hooks of a client that compiles a tool's output schema before each call, as SDK 2.x does. */
export function uncompilableHooks(
  errorOf: (schema: JsonObject) => CompileError | undefined,
): Required<Pick<ClientRule, "output" | "call" | "result">> {
  return {
    output(schema, view) {
      const error = errorOf(schema);
      if (error)
        view.report(`rejects every call, because ${because(error)}`, {
          cause: error.cause,
          pointer: error.pointer,
        });
    },
    call: (call) => call.rejectIfPredicted(),
    result(draft) {
      const error = draft.tool.outputSchema && errorOf(draft.tool.outputSchema);
      if (!error) return;
      const thrown = `Tool '${draft.tool.name}' has an invalid outputSchema: ${error.thrown.slice(0, 200)}`;
      draft.reject(because(error), thrown, error);
    },
  };
}
