import { ROOT_UNION } from "../../../rules/common-examples.ts";
import { COMBINATORS } from "../../../schema/walk.ts";
import type { ClientRule } from "../../rule.ts";
import type { Stage } from "../../stage.ts";
import { codeList } from "../../wording.ts";
import { seenIn, versionsOf } from "../packages.ts";

const rootCombinatorDropped: ClientRule = {
  id: "langchain/anthropic-root-combinator",
  cause: "root-union",
  harm: "tool-lost",
  title: "A tool with a root combinator is dropped",
  summary: "A tool whose root has `anyOf`, `oneOf` or `allOf` is left out of the request, with no message.",
  evidence: seenIn("@langchain/anthropic"),
  examples: ROOT_UNION,
  tool(schema, view): undefined {
    const found = COMBINATORS.filter((keyword) => keyword in schema);
    if (found.length > 0) view.block(() => `its root has ${codeList(found)}`);
  },
};

export const langchainAnthropic: Stage = {
  label: "LangChain for Anthropic",
  kind: "framework",
  version: versionsOf("@langchain/anthropic"),
  about: "`ChatAnthropic`, without `strict`.",
  rules: [rootCombinatorDropped],
  certainty: "observed",
  resultCertainty: "observed",
};
