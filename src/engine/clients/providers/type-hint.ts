import { isObject } from "../../json/value.ts";
import { REF } from "../../rules/common-examples.ts";
import { cite } from "../../rules/evidence.ts";
import type { ClientRule, Stage } from "../stage.ts";
import { ARRIVED_AS_TEXT, predictArguments, sendAsText } from "../steps/json-text.ts";

const stringified: ClientRule = {
  id: "type-hint/typeless-stringified",
  cause: "untyped",
  harm: "call-broken",
  title: "A property with no `type` is sent as a string",
  summary:
    "Some tool-call parsers leave a top-level property as JSON text unless it has a `type` of its own.",
  advice: "Put a `type` on the property itself, beside any `$ref` or union.",
  errors: ARRIVED_AS_TEXT,
  evidence: [
    cite(
      "assumed",
      "vllm-project/vllm/blob/b8c91e05250786617fc89087b9d74c0a0c223305/vllm/tool_parsers/qwen3coder_tool_parser.py",
      "a cautious model, after vLLM's Qwen3-Coder parser before 2026-03",
    ),
  ],
  examples: REF,
  tool: predictArguments(
    (schema) => schema !== false && !(isObject(schema) && schema.type !== undefined),
    (at) => `sends ${at} as a string, because it has no \`type\``,
  ),
  call: sendAsText(),
};

export const typeHint: Stage = {
  label: "Type-hint model",
  kind: "provider",
  version: "no product",
  about:
    "A cautious model rather than a product: what passes here does not rely on a client reading unions or `$ref`s.",
  rules: [stringified],
  certainty: "inferred",
};
