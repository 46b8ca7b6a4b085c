/** The step in which a client validates a call with Ajv, as Gemini CLI and Qwen Code do. */
import { isObject, type Json, type JsonObject, jsonEqual, listOf } from "../../json/value.ts";
import { STRINGS } from "../../rules/common-examples.ts";
import { args, NUMBER } from "../../rules/examples.ts";
import type { AjvBuild } from "../ajv/compiles.ts";
import { fitsFormat } from "../ajv/formats.ts";
import { type AjvResult, describeFailure, locationOf, runAjv } from "../ajv/run.ts";
import type { CallDraft } from "../drafts.ts";
import { misreadsTuple } from "../keywords.ts";
import type { RulePart } from "../stage.ts";

/** The build of Ajv that a client uses for a schema. Undefined if it does not check that schema's calls. */
type BuildFor = (schema: JsonObject) => AjvBuild | undefined;

/** Runs Ajv on a call. Undefined if the client does not check it. */
export function checkCall(schema: JsonObject, call: CallDraft, buildFor: BuildFor): AjvResult | undefined {
  const build = buildFor(schema);
  return build && runAjv(schema, call.args, { build, formats: fitsFormat });
}

/** The parts of a rule that rejects each call that fails the schema which `schemaOf` picks. */
export function validation(buildFor: BuildFor, schemaOf: (call: CallDraft) => JsonObject | null) {
  return {
    cause: "dialect",
    harm: "call-broken",
    title: "The client's own check rejects a call",
    advice: "If the schema uses keywords of 2020-12, declare that in `$schema`.",
    examples: args({ ...STRINGS, prefixItems: [NUMBER] }, { type: "array", prefixItems: [NUMBER] }),
    enter(node, view): undefined {
      if (!misreadsTuple(node) || buildFor(view.tool.inputSchema) !== "draft-07") return;
      const { items } = node;
      const covers = (part: Json): boolean =>
        isObject(items) && listOf(items.anyOf).some((branch) => jsonEqual(branch, part));
      if (listOf(node.prefixItems).every(covers)) return;
      view.report((at) => `reads ${at} as draft-07, and so checks its first elements against \`items\` too`);
    },
    call(call) {
      const schema = schemaOf(call);
      const result = schema && checkCall(schema, call, buildFor);
      if (!result) return;
      const failure = result.failures.at(-1);
      call.isUncertain = result.valid === null;
      if (result.valid === false && failure)
        call.reject(describeFailure(failure), locationOf(schema, failure, buildFor(schema)));
    },
  } satisfies RulePart;
}
