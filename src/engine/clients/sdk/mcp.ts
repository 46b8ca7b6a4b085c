import { joinPointer } from "../../json/pointer.ts";
import { isObject } from "../../json/value.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { cite, INFERRED, OBSERVED } from "../evidence.ts";
import type { Rule } from "../rule.ts";
import { foreseeArguments, sendAsText } from "../stringify.ts";
import { codeList } from "../wording.ts";

const SDK_TYPES =
  "modelcontextprotocol/typescript-sdk/blob/e12cbd7078db388152f6e839abdbe09ba01f3f32/src/types.ts";

/** Members of a listed tool that may be absent, but not null. */
const OPTIONAL_MEMBERS = ["annotations", "title", "icons", "execution", "_meta"];

export const listRejected: Rule = {
  id: "mcp-ts-sdk/list-rejected",
  cause: "malformed-member",
  title: "The whole tool list is rejected",
  summary:
    'The TypeScript SDK\'s client rejects the whole tool list over one root without `type: "object"`, one boolean top-level property or `annotations: null`.',
  advice: 'Give the root `type: "object"`, write `{}` for `true`, and leave out members that are null.',
  evidence: [
    cite("recorded", SDK_TYPES, "Gemini CLI 0.72.0, opencode 1.19.5"),
    cite("source-read", SDK_TYPES, "SDK 1.29.0"),
  ],
  ...OBSERVED,
  tool(schema, view): undefined {
    const { extras, outputSchema } = view.published;
    const nulls = OPTIONAL_MEMBERS.filter((member) => extras?.[member] === null);
    if (schema.type !== "object")
      view.because("root-not-object").block("server-dropped", () => 'the root lacks `type: "object"`');
    else if (nulls.length > 0)
      view.block("server-dropped", () => `this tool lists null for ${codeList(nulls)}`);
    else if (outputSchema && outputSchema.type !== "object") {
      view
        .because("root-not-object")
        .block("server-dropped", () => 'the output schema lacks `type: "object"`');
    }
    for (const [name, property] of Object.entries(propertiesOf(schema))) {
      if (typeof property === "object" && property !== null) continue;
      view
        .because("boolean-schema")
        .block(
          "server-dropped",
          () => `the schema of ${code(name)} is not an object`,
          joinPointer("/properties", name),
        );
    }
  },
};

export const typeHint: Rule = {
  id: "type-hint/typeless-stringified",
  cause: "untyped",
  title: "A property with no `type` is sent as a string",
  summary:
    "A top-level property with no `type` of its own is sent as JSON text, as some tool-call parsers do.",
  advice: "Put a `type` on the property itself, beside any `$ref` or union.",
  evidence: [
    cite(
      "assumed",
      "vllm-project/vllm/blob/b8c91e05250786617fc89087b9d74c0a0c223305/vllm/tool_parsers/qwen3coder_tool_parser.py",
      "a cautious model, after vLLM's Qwen3-Coder parser before 2026-03",
    ),
  ],
  ...INFERRED,
  tool: foreseeArguments(
    (schema) => schema !== false && !(isObject(schema) && schema.type !== undefined),
    (at) => `sends ${at} as a string, because it has no \`type\``,
  ),
  call: sendAsText(),
};
