import { TEXT_RESULT } from "../../../rules/common-examples.ts";
import { tool } from "../../../rules/examples.ts";
import type { ClientRule } from "../../rule.ts";
import type { Stage } from "../../stage.ts";
import { CONTENT_ADVICE } from "../content.ts";
import { seenIn, versionsOf } from "../packages.ts";

const emptyResult: ClientRule = {
  id: "ai-sdk/google-empty-result",
  cause: "client-habit",
  harm: "none",
  title: "For a result with empty `content`, the request holds no answer to the model's call",
  advice: CONTENT_ADVICE,
  evidence: seenIn("@ai-sdk/google"),
  examples: { ...tool(), flags: { result: { content: [] } }, passes: { result: TEXT_RESULT } },
  result(draft) {
    if (Array.isArray(draft.given) && draft.given.length === 0) draft.given = null;
  },
};

export const aiSdkGoogle: Stage = {
  label: "AI SDK's Google provider",
  kind: "framework",
  version: versionsOf("@ai-sdk/google"),
  about: "It sends each schema as it is, in `parametersJsonSchema`. Mastra uses it too.",
  rules: [emptyResult],
  certainty: "observed",
  resultCertainty: "observed",
};
